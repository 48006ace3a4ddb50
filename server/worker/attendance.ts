import { attend, type Duty } from "../services/processes/attend.ts";
import type { Runtime } from "../services/runtime.ts";
import { CHECK_IN_SECONDS } from "../store/processes.ts";
import { startChore } from "./chore.ts";

/** For a server or a worker: compares it with the arena's other processes for as long as it runs. */
export function startAttendance(runtime: Runtime, duty: Duty): { stop(): Promise<void> } {
  const { checkIn, leave } = attend(runtime, duty);
  const checking = startChore(
    "compare itself with the others",
    CHECK_IN_SECONDS * 1000,
    runtime.log,
    checkIn,
  );
  return {
    async stop() {
      await checking.stop();
      // A row that stays behind lapses in seconds.
      await leave().catch(() => {});
    },
  };
}
