import { createHash, randomUUID } from "node:crypto";
import {
  access,
  mkdir,
  open,
  readdir,
  readFile,
  rename,
  rm,
  stat,
  utimes,
  writeFile,
} from "node:fs/promises";
import { dirname, join } from "node:path";
import { mapInBatches } from "#lib/batches.ts";
import { diskFull } from "#lib/storage-fault.ts";
import type { BlobStore } from "../engine/blobs.ts";
import { roomIn } from "./room.ts";
import { syncFolder } from "./sync-folder.ts";

export type ListedBlob = { sha256: string; bytes: number };

/** What is left of a `put` that never ended. */
export type Draft = { drop(): Promise<void> };

export interface KeptBlobs extends BlobStore {
  /** Removes a blob unless it has been `put` since then, and says whether it is gone. Only the sweep may call it. */
  discard(sha256: string, untouchedSince: Date): Promise<boolean>;
  /** Each blob once, in no order. One that comes or goes meanwhile may or may not be among them. */
  list(): AsyncIterable<ListedBlob>;
  drafts(untouchedSince: Date): Promise<Draft[]>;
  /** Writes something and takes it away again. It rejects with whatever would stop a `put`. */
  probe(): Promise<void>;
}

export const BLOB_NAME = /^[0-9a-f]{64}$/;

export function checkBlobName(sha256: string): void {
  if (!BLOB_NAME.test(sha256)) throw new Error(`"${sha256}" is not the name of a blob.`);
}

/** Every store says in the same way that it has no such blob. */
export function isMissingBlob(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "ENOENT";
}

export const blobsFolder = (home: string): string => join(home, "blobs");

/** As much as the largest picture that an agent is shown. */
const PROBE_BYTES = 2 ** 20;

/** Other puts fill the same disk, so a long one asks for room again after this much. */
const STEP_BYTES = 2 ** 20;

/** Blobs as files under `MELEE_HOME/blobs`. A blob appears whole, by a rename, or not at all. */
export function localBlobStore(home: string): KeptBlobs {
  const root = blobsFolder(home);
  const drafts = join(root, "drafts");

  function pathOf(sha256: string): string {
    checkBlobName(sha256);
    return join(root, sha256.slice(0, 2), sha256);
  }

  async function store(chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>) {
    const hash = createHash("sha256");
    let bytes = 0;
    let granted = 0;
    async function* measured(): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        for (let at = 0; at < chunk.length; at += STEP_BYTES) {
          const piece = chunk.subarray(at, at + STEP_BYTES);
          if (piece.length > granted) granted = Math.min(await roomIn(root), STEP_BYTES);
          if (piece.length > granted) throw diskFull();
          granted -= piece.length;
          bytes += piece.length;
          hash.update(piece);
          yield piece;
        }
      }
    }

    const draft = join(drafts, randomUUID());
    await mkdir(drafts, { recursive: true, mode: 0o700 });
    try {
      await writeFile(draft, measured(), { mode: 0o600, flush: true });
      const sha256 = hash.digest("hex");
      const folder = dirname(pathOf(sha256));
      if (await mkdir(folder, { recursive: true })) await syncFolder(root);
      await rename(draft, pathOf(sha256));
      await syncFolder(folder);
      return { sha256, bytes };
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  const asideOf = (sha256: string): string => `${pathOf(sha256)}.leaving`;

  /** A blob may be set aside for a moment by `discard`, or until the next sweep if that was killed. */
  function reach<Result>(sha256: string, use: (path: string) => Promise<Result>): Promise<Result> {
    return use(pathOf(sha256))
      .catch(() => use(asideOf(sha256)))
      .catch(() => use(pathOf(sha256)));
  }

  return {
    async put(content) {
      if (!(content instanceof Uint8Array)) return store(content);
      // Most of a workspace is its attached files, which are here already.
      const sha256 = createHash("sha256").update(content).digest("hex");
      const now = new Date();
      return utimes(pathOf(sha256), now, now)
        .then(() => access(pathOf(sha256)))
        .then(
          () => ({ sha256, bytes: content.length }),
          () => store([content]),
        );
    },
    read: async (sha256) => reach(sha256, (path) => readFile(path)),
    stream: async (sha256, range) => (await reach(sha256, (path) => open(path))).createReadStream(range),

    // The time is read only once the blob is aside. A `put` before that shows in it, and one after stores anew.
    async discard(sha256, untouchedSince) {
      const [path, aside] = [pathOf(sha256), asideOf(sha256)];
      await rename(path, aside).catch(ignoreMissing);
      const found = await stat(aside).catch(ignoreMissing);
      if (found && found.mtime > untouchedSince) {
        await rename(aside, path);
        return false;
      }
      await rm(aside, { force: true });
      return true;
    },

    async *list() {
      for (const folder of await namesIn(root)) {
        if (!/^[0-9a-f]{2}$/.test(folder)) continue;
        const names = (await namesIn(join(root, folder))).map((name) => name.replace(/\.leaving$/, ""));
        const hashes = [...new Set(names)].filter((name) => BLOB_NAME.test(name));
        const listed = await mapInBatches(hashes, async (sha256) => {
          const found = await reach(sha256, (path) => stat(path)).catch(ignoreMissing);
          return found ? [{ sha256, bytes: found.size }] : [];
        });
        yield* listed.flat();
      }
    },

    async drafts(untouchedSince) {
      const found = await mapInBatches(await namesIn(drafts), async (name) => {
        const path = join(drafts, name);
        const { mtime = new Date() } = (await stat(path).catch(ignoreMissing)) ?? {};
        return mtime < untouchedSince ? [{ drop: () => rm(path, { force: true }) }] : [];
      });
      return found.flat();
    },

    async probe() {
      if ((await roomIn(root)) < PROBE_BYTES) throw diskFull();
      const draft = join(drafts, randomUUID());
      await mkdir(drafts, { recursive: true, mode: 0o700 });
      await writeFile(draft, Buffer.alloc(PROBE_BYTES), { flush: true }).finally(() =>
        rm(draft, { force: true }),
      );
    },
  };
}

async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(ignoreMissing)) ?? [];
}

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
