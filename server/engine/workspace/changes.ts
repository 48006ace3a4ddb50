import type { StoredFile } from "#lib/contracts/trial.ts";
import { isRefusal } from "#lib/storage-fault.ts";
import { type Changes, changesOf, type Left } from "#lib/submission/changes.ts";
import { ignoresIn } from "#lib/submission/repository.ts";
import type { BlobStore } from "../blobs.ts";

/** An entry's changes, under the `.gitignore` files that it left. */
export async function readChanges(
  attached: readonly StoredFile[],
  left: Left,
  blobs: BlobStore,
): Promise<Changes> {
  const listed = left.artifacts.map(({ path, bytes, sha256 }) => ({
    path,
    bytes,
    kind: "file" as const,
    executable: false,
    read: () => blobs.read(sha256),
  }));
  try {
    return changesOf(attached, left, await ignoresIn(listed));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // The entry wrote more rules than can be applied. Its work is still its work.
    return changesOf(attached, left, () => false);
  }
}
