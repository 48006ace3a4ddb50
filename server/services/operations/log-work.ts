import type { Logger } from "pino";
import { addObservers } from "../../observations.ts";

/** Probes and scrapes come every few seconds, and would bury the requests that people make. */
const ROUTINE = new Set(["/api/health", "/api/live", "/metrics"]);

/** Writes a line for each thing that this process does. All are below the default level. Gives the function that stops it. */
export function logWork(log: Logger): () => void {
  const line =
    (level: "info" | "debug", event: string, message: string) =>
    (observed: object): void =>
      log[level]({ event, ...observed }, message);

  return addObservers({
    "request.ended": (request) =>
      line(ROUTINE.has(request.route) ? "debug" : "info", "request.ended", "A request ended.")(request),
    "battle.started": line("info", "battle.started", "A battle started."),
    "battle.ended": line("info", "battle.ended", "A battle ended."),
    "trial.started": line("info", "trial.started", "A trial started."),
    "trial.ended": line("info", "trial.ended", "A trial ended."),
    "provider.called": line("debug", "provider.called", "A provider was called."),
    "sandbox.started": line("debug", "sandbox.started", "A sandbox was started."),
    "board.fitted": line("debug", "board.fitted", "A board was fitted."),
  });
}
