import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { mapInBatches } from "#lib/batches.ts";
import { BLOB_NAME, isMissingBlob, type KeptBlobs, type ListedBlob } from "../blobs.ts";
import type { Content, Item } from "./layout.ts";

// Most files are small, and each costs a round trip to a bucket or a flush to a disk. So those go in batches.
const SMALL_BYTES = 2 ** 20;
const BATCH = 16;

/** Enough to notice that a store is the wrong one or has lost files, in memory that does not grow with the arena. */
const MOST_NAMES_WATCHED = 100_000;

type BlobItem = Item & { kind: "blob" };

/** Every file of the store. That is all that any snapshot names, without having to know which tables name files. */
export async function* readStoredFiles(blobs: KeptBlobs): AsyncGenerator<BlobItem> {
  async function open({ sha256, bytes }: ListedBlob): Promise<BlobItem[]> {
    try {
      const content = bytes > SMALL_BYTES ? await blobs.stream(sha256) : [await blobs.read(sha256)];
      return [{ kind: "blob", sha256, size: bytes, content }];
    } catch (error) {
      // A process that stops takes away the file by which others knew its store.
      if (isMissingBlob(error)) return [];
      throw error;
    }
  }

  const small: ListedBlob[] = [];
  for await (const blob of blobs.list()) {
    if (blob.bytes > SMALL_BYTES) yield* await open(blob);
    else if (small.push(blob) === BATCH) yield* (await mapInBatches(small.splice(0), open)).flat();
  }
  yield* (await mapInBatches(small, open)).flat();
}

/** Stores files one after another. They are all stored once `flush` has returned. */
export function fileWriter(blobs: KeptBlobs): { add(file: Content): Promise<void>; flush(): Promise<void> } {
  const small: Buffer[] = [];
  async function flush(): Promise<void> {
    // All must have ended before a failure is told, or one could land after the store has been emptied again.
    const results = await Promise.allSettled(small.splice(0).map((bytes) => blobs.put(bytes)));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
  return {
    flush,
    async add({ size, content }) {
      const chunks = Readable.from(content, { objectMode: false });
      if (size > SMALL_BYTES) await blobs.put(chunks);
      else if (small.push(await buffer(chunks)) === BATCH) await flush();
    },
  };
}

export async function isEmptyStore(blobs: KeptBlobs): Promise<boolean> {
  for await (const _ of blobs.list()) return false;
  return true;
}

export async function emptyStore(blobs: KeptBlobs): Promise<void> {
  const never = new Date(8.64e15);
  for await (const { sha256 } of blobs.list()) await blobs.discard(sha256, never);
}

/** Adds to `names` the files that some rows name. */
export function watchNames(rows: Buffer, names: Set<string>): void {
  const key = '"sha256":"';
  for (
    let at = rows.indexOf(key);
    at >= 0 && names.size < MOST_NAMES_WATCHED;
    at = rows.indexOf(key, at + 1)
  ) {
    const name = rows.toString("latin1", at + key.length, at + key.length + 64);
    if (BLOB_NAME.test(name)) names.add(name);
  }
}
