import { createHash, randomUUID } from "node:crypto";
import { MeleeError } from "#lib/errors.ts";
import type { Draft, ListedBlob } from "../blobs.ts";
import { type Bucket, copy, objectsIn } from "./bucket.ts";

/** An upload holds about two parts in memory, however long it is. */
export const PART_BYTES = 8 * 2 ** 20;
/** The most that S3 copies in one request. */
const MOST_BYTES = 5 * 2 ** 30;

export const DRAFTS = "drafts/";

/** Told the hash once it is known. It gives the name to store the bytes under, or `null` if they are there. */
export type Placer = (sha256: string) => Promise<string | null>;

export async function upload(
  bucket: Bucket,
  content: Uint8Array | AsyncIterable<Uint8Array>,
  place: Placer,
): Promise<ListedBlob> {
  if (content instanceof Uint8Array) return uploadWhole(bucket, content, place);
  const parts = inParts(content);
  try {
    const first = (await parts.next()).value ?? Buffer.alloc(0);
    if (first.length < PART_BYTES) return await uploadWhole(bucket, first, place);
    return await uploadInParts(bucket, first, parts, place);
  } finally {
    await parts.return();
  }
}

async function uploadWhole({ client, at }: Bucket, content: Uint8Array, place: Placer): Promise<ListedBlob> {
  const sha256 = createHash("sha256").update(content).digest("hex");
  const name = await place(sha256);
  if (name) await client.putObject({ ...at(name), Body: content });
  return { sha256, bytes: content.length };
}

/** Its name is not known until its last byte is, so it goes to a draft, which the server then copies. */
async function uploadInParts(
  bucket: Bucket,
  first: Buffer,
  rest: AsyncIterable<Buffer>,
  place: Placer,
): Promise<ListedBlob> {
  const { client, at } = bucket;
  const draft = `${DRAFTS}${randomUUID()}`;
  const { UploadId } = await client.createMultipartUpload(at(draft));
  const where = { ...at(draft), UploadId };
  const hash = createHash("sha256");
  const Parts: { PartNumber: number; ETag?: string }[] = [];
  let bytes = 0;

  async function send(Body: Buffer): Promise<void> {
    hash.update(Body);
    bytes += Body.length;
    if (bytes > MOST_BYTES) throw new MeleeError("bad_input", "A file in a bucket can be 5 GB at most.");
    const PartNumber = Parts.length + 1;
    Parts.push({ PartNumber, ETag: (await client.uploadPart({ ...where, PartNumber, Body })).ETag });
  }

  let isComplete = false;
  try {
    await send(first);
    for await (const part of rest) await send(part);
    const sha256 = hash.digest("hex");
    const name = await place(sha256);
    if (name) {
      await client.completeMultipartUpload({ ...where, MultipartUpload: { Parts } });
      isComplete = true;
      if (!(await copy(bucket, draft, name)))
        throw new Error(`The bucket lost ${draft} before it was copied.`);
    }
    return { sha256, bytes };
  } finally {
    // What this fails to remove is found by `draftsIn`.
    await (isComplete ? client.deleteObject(at(draft)) : client.abortMultipartUpload(where)).catch(() => {});
  }
}

/** Every part but the last is of exactly one size, as some servers require. */
async function* inParts(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer, void> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (let chunk of chunks) {
    while (size + chunk.length >= PART_BYTES) {
      const part = Buffer.concat([...held, chunk], PART_BYTES);
      chunk = chunk.subarray(PART_BYTES - size);
      [held, size] = [[], 0];
      yield part;
    }
    held.push(chunk);
    size += chunk.length;
  }
  if (size > 0) yield Buffer.concat(held);
}

/** Uploads that were never completed, of which it gives a thousand at most, and drafts that were never copied. */
export async function draftsIn(bucket: Bucket, untouchedSince: Date): Promise<Draft[]> {
  const { client, at } = bucket;
  const { Bucket, Key: Prefix } = at(DRAFTS);
  const { Uploads = [] } = await client.listMultipartUploads({ Bucket, Prefix });
  const drafts: Draft[] = [];
  for (const { Key, UploadId, Initiated } of Uploads) {
    const upload = { Bucket, Key, UploadId };
    // Not every server says when an upload began.
    const began = Initiated ?? (await client.listParts(upload)).Parts?.at(-1)?.LastModified;
    if (began && began < untouchedSince) {
      drafts.push({ drop: async () => void (await client.abortMultipartUpload(upload)) });
    }
  }
  for await (const { name, modifiedAt } of objectsIn(bucket, DRAFTS)) {
    if (modifiedAt < untouchedSince)
      drafts.push({ drop: async () => void (await client.deleteObject(at(name))) });
  }
  return drafts;
}
