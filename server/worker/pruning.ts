import { pruneSome } from "../services/retention/prune.ts";
import type { Runtime } from "../services/runtime.ts";
import { GRACE_SECONDS, sweepBlobs } from "../store/loose-blobs.ts";
import { startChore } from "./chore.ts";

const PRUNE_MS = 60 * 60 * 1000;
const SWEEP_MS = 15 * 60 * 1000;

/** Applies the retention limits, and removes the bytes of files that nothing names any more. */
export function startPruning(runtime: Runtime): { stop(): Promise<void> } {
  const { db, blobs, log } = runtime;
  const stopping = new AbortController();
  const chores = [
    startChore("apply the retention limits", PRUNE_MS, log, () => pruneSome(runtime, stopping.signal)),
    startChore("remove deleted files", SWEEP_MS, log, () =>
      sweepBlobs(db, blobs, GRACE_SECONDS, stopping.signal),
    ),
  ];
  return {
    async stop() {
      stopping.abort();
      await Promise.all(chores.map((chore) => chore.stop()));
    },
  };
}
