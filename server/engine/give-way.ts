import { getPriority, setPriority } from "node:os";

/** Even work that is awaited takes less of a core than the threads that answer pages and streams. */
const NICENESS = { awaited: 5, background: 19 };

/** On Linux a priority is one thread's, and passes to those that it starts. Elsewhere it is the whole process's. */
export function giveWay(work: keyof typeof NICENESS): void {
  if (process.platform === "linux") setPriority(Math.max(getPriority(), NICENESS[work]));
}
