import type { NetworkFault, NetworkFaults } from "../contracts/fault.ts";
import { pythonJson } from "../formats/python-json.ts";
import { pythonRandom } from "./python-random.ts";

/** A fault, and when it holds, in seconds from the agent's start. */
type Outage = { fault: NetworkFault; phase: "startup" | "periodic"; from: number; to: number };

/** Those that have begun by `seconds`. One follows another, and the interval starts when a round has ended. */
function outagesUntil(faults: NetworkFaults, seconds: number): Outage[] {
  const draw = pythonRandom(faults.seed);
  const outages: Outage[] = [];
  let now = 0;

  function playRound(round: readonly NetworkFault[], phase: Outage["phase"]): void {
    for (const fault of round) {
      if (draw() > fault.probability) continue;
      outages.push({ fault, phase, from: now, to: now + fault.duration_seconds });
      now += fault.duration_seconds;
    }
  }

  playRound(faults.startup_faults, "startup");
  const periodic = faults.periodic_faults;
  while (periodic?.enabled && now <= seconds) {
    now += periodic.interval_seconds;
    playRound(periodic.faults, "periodic");
  }
  return outages.filter(({ from }) => from <= seconds);
}

export function faultAt(faults: NetworkFaults, seconds: number): NetworkFault | null {
  return outagesUntil(faults, seconds).find(({ to }) => seconds < to)?.fault ?? null;
}

/** JSON Lines, with the events that DuMateBench's checks look for. */
export function outageLog(faults: NetworkFaults, seconds: number): string {
  return outagesUntil(faults, seconds)
    .flatMap(({ fault: { kind, duration_seconds }, phase, from, to }) => [
      pythonJson({ event: "apply", kind, phase, duration_seconds, at_seconds: from }),
      ...(to <= seconds ? [pythonJson({ event: "clear", kind, phase, at_seconds: to })] : []),
    ])
    .map((line) => `${line}\n`)
    .join("");
}
