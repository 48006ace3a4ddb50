import type { Database } from "#db/client.ts";
import type { Config } from "#lib/contracts/config.ts";
import type { Env } from "../env.ts";
import { isMissingBlob, type KeptBlobs, localBlobStore } from "./blobs.ts";
import { openPutLog, type PutLog } from "./put-log.ts";
import { s3BlobStore } from "./s3/store.ts";

/** With no log, any blob may have been put at any time up to now. */
const NO_LOG: PutLog = { record: async () => {}, hasSince: async (_, since) => since <= new Date() };

/** The store that `melee.yaml` asks for. Go without a database only to read, or where no sweep can be running. */
export function openBlobs(env: Env, { storage }: Pick<Config, "storage">, db?: Database): KeptBlobs {
  const [local, puts] = [localBlobStore(env.home), db ? openPutLog(db) : NO_LOG];
  return storage ? withLeftovers(s3BlobStore(storage, env.variables, puts), local) : logged(local, puts);
}

/** A file's own time keeps the sweep off it, so here a put need not wait for the log, nor fail with it. */
function logged(local: KeptBlobs, puts: PutLog): KeptBlobs {
  return {
    ...local,
    async put(content) {
      const stored = await local.put(content);
      puts.record(stored.sha256).catch(() => {});
      return stored;
    },
  };
}

/** What the home held before there was a bucket stays readable, and deletable, until it has been moved. */
function withLeftovers(bucket: KeptBlobs, local: KeptBlobs): KeptBlobs {
  // A move writes to the bucket and then takes from the home, so looking in the other order misses nothing.
  const either = <Result>(use: (store: KeptBlobs) => Promise<Result>): Promise<Result> =>
    use(local).catch((error: unknown) => {
      if (!isMissingBlob(error)) throw error;
      return use(bucket);
    });

  return {
    ...bucket,
    read: (sha256) => either((store) => store.read(sha256)),
    stream: (sha256, range) => either((store) => store.stream(sha256, range)),
    discard: async (sha256, since) => (await bucket.discard(sha256, since)) && local.discard(sha256, since),
    drafts: async (since) => [...(await local.drafts(since)), ...(await bucket.drafts(since))],
    async *list() {
      const seen = new Set<string>();
      for await (const blob of local.list()) {
        seen.add(blob.sha256);
        yield blob;
      }
      for await (const blob of bucket.list()) if (!seen.has(blob.sha256)) yield blob;
    },
  };
}
