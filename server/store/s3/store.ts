import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { StorageConfig } from "#lib/contracts/storage.ts";
import type { ByteRange } from "#lib/formats/byte-range.ts";
import type { Env } from "../../env.ts";
import { BLOB_NAME, checkBlobName, type KeptBlobs } from "../blobs.ts";
import type { PutLog } from "../put-log.ts";
import { type Bucket, connectBucket, copy, exists, falseIfNoObject, objectsIn } from "./bucket.ts";
import { download } from "./download.ts";
import { explain } from "./explain.ts";
import { DRAFTS, draftsIn, upload } from "./upload.ts";

const BLOBS = "blobs/";
const ASIDE = ".leaving";

function nameOf(sha256: string): string {
  checkBlobName(sha256);
  return `${BLOBS}${sha256}`;
}

/** Blobs as objects in a bucket. It connects when it is first used. */
export function s3BlobStore(storage: StorageConfig, variables: Env["variables"], puts: PutLog): KeptBlobs {
  let connecting: Promise<Bucket> | undefined;
  const connected = (): Promise<Bucket> => (connecting ??= connectBucket(storage, variables));

  async function using<Result>(use: (bucket: Bucket) => Promise<Result>): Promise<Result> {
    try {
      return await use(await connected());
    } catch (error) {
      throw explain(error, storage);
    }
  }

  const stream = async (sha256: string, range?: ByteRange): Promise<Readable> =>
    download((header) => using((bucket) => open(bucket, sha256, header)), range);

  return {
    // The put is logged before it looks, and `discard` reads the log after it has taken the blob away. So either
    // the put finds nothing and uploads, or `discard` finds the put and brings the blob back.
    put: (content) =>
      using((bucket) =>
        upload(bucket, content, async (sha256) => {
          await puts.record(sha256);
          return (await exists(bucket, nameOf(sha256))) ? null : nameOf(sha256);
        }),
      ),
    read: async (sha256) => buffer(await stream(sha256)),
    stream,

    discard: (sha256, untouchedSince) =>
      using(async (bucket) => {
        const [name, aside] = [nameOf(sha256), nameOf(sha256) + ASIDE];
        if (await puts.hasSince(sha256, untouchedSince)) return false;
        // Were this retried, its first try could land after the copy aside had gone.
        if (await copy(bucket, name, aside)) await bucket.unretried.deleteObject(bucket.at(name));
        const isWanted = await puts.hasSince(sha256, untouchedSince);
        if (isWanted) await copy(bucket, aside, name);
        await bucket.client.deleteObject(bucket.at(aside));
        return !isWanted;
      }),

    async *list() {
      // Names come in order, so a blob and its copy aside are neighbours.
      let last = "";
      try {
        for await (const { name, bytes } of objectsIn(await connected(), BLOBS)) {
          const sha256 = name.slice(BLOBS.length).replace(ASIDE, "");
          if (BLOB_NAME.test(sha256) && sha256 !== last) yield { sha256, bytes };
          last = sha256;
        }
      } catch (error) {
        throw explain(error, storage);
      }
    },

    drafts: (untouchedSince) => using((bucket) => draftsIn(bucket, untouchedSince)),

    probe: () =>
      using(async ({ client, at }) => {
        const draft = at(`${DRAFTS}${randomUUID()}`);
        // Listing comes first: it names a missing bucket, which some servers would create on a write.
        await client.listObjectsV2({ Bucket: draft.Bucket, Prefix: draft.Key });
        await client.putObject({ ...draft, Body: Buffer.alloc(4096) });
        await (await client.getObject(draft)).Body?.transformToByteArray();
        await client.deleteObject(draft);
      }),
  };
}

/** A blob may be set aside for a moment by `discard`, or for good if that was killed. */
async function open({ client, at }: Bucket, sha256: string, Range?: string): Promise<Readable> {
  for (const name of [nameOf(sha256), nameOf(sha256) + ASIDE, nameOf(sha256)]) {
    const found = await client
      .getObject({ ...at(name), Range })
      .catch((error: Error) =>
        error.name === "InvalidRange" ? { Body: Readable.from([]) } : falseIfNoObject(error),
      );
    // A break before its reader has begun is met when that reads.
    if (found) return (found.Body as Readable).on("error", () => {});
  }
  throw Object.assign(new Error(`The bucket has no blob ${sha256}.`), { code: "ENOENT" });
}
