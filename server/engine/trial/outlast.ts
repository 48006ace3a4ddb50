import { setTimeout as sleep } from "node:timers/promises";
import { storageFaultIn } from "#lib/storage-fault.ts";
import type { TrialLog } from "./trial.ts";

const WAIT_SECONDS = { first: 1, longest: 15 };

/**
 * Tries `step` until the store can serve it, for as long as the attempt lasts. It is for what follows an agent's work,
 * which is paid for and off the clock: starting again would cost that money, and meet the same full disk.
 */
export async function outlastStorageFaults<Result>(
  { log, signal }: { log?: TrialLog; signal: AbortSignal },
  step: () => Promise<Result> | Result,
): Promise<Result> {
  let told = "";
  for (let seconds = WAIT_SECONDS.first; ; seconds = Math.min(2 * seconds, WAIT_SECONDS.longest)) {
    try {
      return await step();
    } catch (error) {
      const reason = storageFaultIn(error)?.message;
      if (!reason) throw error;
      // The log may be on the same disk.
      if (reason !== told) log?.append({ type: "storage.waiting", reason }).catch(() => {});
      told = reason;
    }
    await sleep(seconds * 1000, undefined, { signal });
  }
}
