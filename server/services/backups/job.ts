import { connectDatabase, type Database } from "#db/client.ts";
import { isMeleeError, MeleeError, messageOf } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";

/** How a command follows and stops a backup or a restore. Both are the operator's, and have no other front door. */
export type Job = {
  signal?: AbortSignal;
  onStage?(doing: string): void;
  /** More bytes of the stage are done. */
  onBytes?(count: number): void;
};

/** One connection, which `signal` cuts, so that no wait for a lock or a long statement outlasts a Ctrl-C. */
export async function withConnection<Result>(
  url: string,
  { signal }: Job,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const db = connectDatabase(url, 1);
  const close = (): Promise<void> => db.$client.end({ timeout: 0 });
  signal?.addEventListener("abort", close);
  try {
    return await work(db);
  } finally {
    signal?.removeEventListener("abort", close);
    await close();
  }
}

/** Words whatever stopped a job. `outcome` says what it has left behind. */
export function explain(error: unknown, { signal }: Job, outcome: string): MeleeError {
  if (signal?.aborted) return new MeleeError("unavailable", `Stopped. ${outcome}`);
  if (storageFaultIn(error)?.code === "storage_full") {
    return new MeleeError("storage_full", `The disk is full. ${outcome} Free some space, and try again.`);
  }
  if (isMeleeError(error)) return error;
  return new MeleeError("unavailable", `It failed (${messageOf(error)}). ${outcome}`, { cause: error });
}
