import { isMeleeError, MeleeError } from "./errors.ts";

/** No space, no quota, and Postgres's `disk_full`. */
const FULL_CODES: readonly unknown[] = ["ENOSPC", "EDQUOT", "53100"];

/** The disk or the bucket cannot serve anyone just now. It says nothing of the request or the trial that met it. */
export class StorageFault extends MeleeError {
  readonly isStorageFault = true;
}

export function diskFull(cause?: unknown): StorageFault {
  const message =
    "The disk is full, so nothing more can be stored. What was stored is safe. " +
    "Whoever runs this arena needs to free some space; `melee doctor` says where.";
  return new StorageFault("storage_full", message, { cause });
}

/** The fault behind an error, however many layers have wrapped it. */
export function storageFaultIn(error: unknown): StorageFault | null {
  for (let link = error; link instanceof Error; link = link.cause) {
    if ("isStorageFault" in link) return link as StorageFault;
    if ("code" in link && FULL_CODES.includes(link.code)) return diskFull(error);
  }
  return null;
}

/** A refusal of what was asked or given. A store's fault is worded for people too, but must be blamed on no input. */
export function isRefusal(error: unknown): error is MeleeError {
  return isMeleeError(error) && !storageFaultIn(error);
}
