import { runningProcesses } from "../../store/processes.ts";
import { compareWith } from "../processes/compare.ts";
import { readTraits } from "../processes/traits.ts";
import type { Runtime } from "../runtime.ts";
import { type Finding, note, ok, problem } from "./finding.ts";

const NAME = "Processes";

/** Compares this home with the arena's running servers and workers. With none running, it has nothing to say. */
export async function checkProcesses(runtime: Runtime): Promise<Finding[]> {
  const running = await runningProcesses(runtime.db);
  if (running.length === 0) return [];
  const own = await readTraits(runtime);
  const mismatches = (await Promise.all(running.map((other) => compareWith(runtime, own, other)))).flat();
  if (mismatches.length === 0) return [ok(NAME, `${running.length} running, and set up as this home is`)];
  return mismatches.map((found) => (found.grave ? problem : note)(NAME, found.problem, found.fix));
}
