import type { Logger } from "pino";
import { isOutage } from "../store/outage.ts";

export type Chore = {
  /** Runs it now, or once more after the run that is under way. */
  nudge(): void;
  stop(): Promise<void>;
};

/** Work that is done at once, then on a timer and when nudged. Runs never overlap, and a failure is logged. */
export function startChore(name: string, everyMs: number, log: Logger, work: () => Promise<void>): Chore {
  let running: Promise<void> | null = null;
  let wanted = false;
  let stopped = false;
  let isCutOff = false;

  async function runOnce(): Promise<void> {
    try {
      await work();
      isCutOff = false;
    } catch (error) {
      // However long the database stays away, that is said once.
      if (!(isCutOff && isOutage(error))) log.warn({ err: error }, `The worker could not ${name}.`);
      isCutOff = isOutage(error);
    }
  }

  async function runWhileWanted(): Promise<void> {
    while (wanted && !stopped) {
      wanted = false;
      await runOnce();
    }
    running = null;
  }

  function nudge(): void {
    wanted = true;
    if (!stopped) running ??= runWhileWanted();
  }

  const timer = setInterval(nudge, everyMs);
  queueMicrotask(nudge);
  return {
    nudge,
    async stop() {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}
