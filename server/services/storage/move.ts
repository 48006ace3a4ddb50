import { createHash } from "node:crypto";
import { MeleeError } from "#lib/errors.ts";
import { isMissingBlob, type KeptBlobs, type ListedBlob, localBlobStore } from "../../store/blobs.ts";
import { runningProcesses } from "../../store/processes.ts";
import { openPutLog } from "../../store/put-log.ts";
import { s3BlobStore } from "../../store/s3/store.ts";
import { type Context, requireAdmin } from "../context.ts";
import { readTraits, SETTING } from "../processes/traits.ts";

const AT_ONCE = 8;
const END_OF_TIME = new Date(8.64e15);

/** `damaged` are the files whose bytes, in the home or in the bucket, no longer match their names. They stay. */
export type Moved = { files: number; bytes: number; damaged: string[] };

type Options = { keep?: boolean; onProgress?(moved: Moved): void };

/** Moves the home's files to the bucket. A file leaves the home only once it has been read back, so it can be cut short. */
export async function moveToBucket(
  context: Context,
  { keep = false, onProgress }: Options = {},
): Promise<Moved> {
  requireAdmin(context);
  const { env, config, db } = context;
  if (!config.storage) {
    throw new MeleeError("bad_input", "There is no bucket to move to. Set `storage` in melee.yaml first.");
  }
  if (!keep) await requireRestarts(context);
  const local = localBlobStore(env.home);
  const bucket = s3BlobStore(config.storage, env.variables, openPutLog(db));
  await bucket.probe();

  const moved: Moved = { files: 0, bytes: 0, damaged: [] };
  async function move({ sha256, bytes }: ListedBlob): Promise<void> {
    const content = await local.stream(sha256).catch((error: unknown) => {
      // The sweep has taken it since it was listed.
      if (!isMissingBlob(error)) throw error;
    });
    if (!content) return;
    const stored = await bucket.put(content);
    if (stored.sha256 !== sha256 || !(await isIntact(bucket, sha256))) return void moved.damaged.push(sha256);
    if (!keep) await local.discard(sha256, END_OF_TIME);
    moved.files += 1;
    moved.bytes += bytes;
    onProgress?.(moved);
  }

  const batch: ListedBlob[] = [];
  for await (const blob of local.list()) {
    if (batch.push(blob) === AT_ONCE) await Promise.all(batch.splice(0).map(move));
  }
  await Promise.all(batch.map(move));
  return moved;
}

/** A process that started before `storage` was set looks only in the home, and would lose each file that left it. */
async function requireRestarts(context: Context): Promise<void> {
  const trait = `${SETTING}storage`;
  const bucketless = await readTraits({ ...context, config: { ...context.config, storage: undefined } });
  const stale = (await runningProcesses(context.db)).find(
    ({ traits }) => traits[trait] === bucketless[trait],
  );
  if (!stale) return;
  throw new MeleeError(
    "conflict",
    `The ${stale.name} runs without \`storage\`, so it could not read the files once they had moved. Restart it with the new melee.yaml first.`,
  );
}

async function isIntact(store: KeptBlobs, sha256: string): Promise<boolean> {
  const hash = createHash("sha256");
  for await (const chunk of await store.stream(sha256)) hash.update(chunk);
  return hash.digest("hex") === sha256;
}
