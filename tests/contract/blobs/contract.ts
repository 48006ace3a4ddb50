import { createHash, randomBytes } from "node:crypto";
import { buffer } from "node:stream/consumers";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isMissingBlob, type KeptBlobs } from "#server/store/blobs.ts";

const MB = 2 ** 20;
const HOUR_MS = 3_600_000;

export type BlobRig = {
  blobs: KeptBlobs;
  /** Makes it two hours since anything was put. */
  age(): Promise<unknown>;
};

export const hashOf = (content: Uint8Array | string) => createHash("sha256").update(content).digest("hex");
export const anHourAgo = () => new Date(Date.now() - HOUR_MS);
export const inAnHour = () => new Date(Date.now() + HOUR_MS);

export async function* inChunks(content: Buffer, size: number) {
  for (let at = 0; at < content.length; at += size) yield content.subarray(at, at + size);
}

const listed = async (blobs: KeptBlobs) =>
  (await Array.fromAsync(blobs.list())).map(({ sha256 }) => sha256).sort();

/** What every store of files does. `open` gives an empty one. */
export function blobContract(open: () => Promise<BlobRig>) {
  test("bytes come back as they were put, whole or as a stream, under their hash and once", async () => {
    const { blobs } = await open();
    const contents = [Buffer.alloc(0), Buffer.from("héllo\0\r\n"), randomBytes(300_000)];
    for (const content of contents) {
      const stored = { sha256: hashOf(content), bytes: content.length };
      expect(await blobs.put(inChunks(content, 70_001))).toEqual(stored);
      expect(await Promise.all([blobs.put(content), blobs.put(content)])).toEqual([stored, stored]);
      expect(hashOf(await blobs.read(stored.sha256))).toBe(stored.sha256);
      expect(hashOf(await buffer(await blobs.stream(stored.sha256)))).toBe(stored.sha256);
    }
    expect(await listed(blobs)).toEqual(contents.map(hashOf).sort());
    expect(await Array.fromAsync(blobs.list())).toContainEqual({
      sha256: hashOf(contents[2]),
      bytes: 300_000,
    });
  });

  test.each([8 * MB, 17 * MB + 3])(
    "a stream of %i bytes is stored whole, and leaves no draft",
    async (bytes) => {
      const { blobs } = await open();
      const content = randomBytes(bytes);
      for (const size of [MB + 7, bytes]) {
        expect(await blobs.put(inChunks(content, size))).toEqual({ sha256: hashOf(content), bytes });
      }
      expect(hashOf(await blobs.read(hashOf(content)))).toBe(hashOf(content));
      expect(await blobs.drafts(inAnHour())).toEqual([]);
    },
  );

  test("a range gives those bytes, and ends with the blob", async () => {
    const { blobs } = await open();
    const content = randomBytes(1000);
    const { sha256 } = await blobs.put(content);
    const edges: [number, number][] = [
      [0, 0],
      [999, 0],
      [0, 8191],
      [1000, 5],
    ];
    await fc.assert(
      fc.asyncProperty(fc.nat(999), fc.nat(1200), async (start, more) => {
        const end = start + more;
        expect(await buffer(await blobs.stream(sha256, { start, end }))).toEqual(
          content.subarray(start, end + 1),
        );
      }),
      { seed: 1, numRuns: 25, examples: edges },
    );
  });

  test.each([10, 9 * MB])(
    "a stream that breaks after %i bytes stores nothing, and its error is the put's",
    async (bytes) => {
      const { blobs } = await open();
      const broke = new Error("It broke.");
      async function* breaking() {
        yield Buffer.alloc(bytes);
        throw broke;
      }
      await expect(blobs.put(breaking())).rejects.toBe(broke);
      expect([await listed(blobs), await blobs.drafts(inAnHour())]).toEqual([[], []]);
    },
  );

  test("an upload that has stopped is a draft, which is no blob, and can be dropped once it is old", async () => {
    const { blobs } = await open();
    const [stopped, never] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    async function* stalling() {
      yield Buffer.alloc(9 * MB);
      stopped.resolve();
      await never.promise;
    }
    const putting = blobs.put(stalling()).catch(() => {});
    await stopped.promise;
    expect([await listed(blobs), await blobs.drafts(anHourAgo())]).toEqual([[], []]);
    const drafts = await blobs.drafts(inAnHour());
    expect(drafts).toHaveLength(1);
    await drafts[0].drop();
    expect(await blobs.drafts(inAnHour())).toEqual([]);
    never.reject(new Error("Given up."));
    await putting;
  });

  test("a blob that is not there is missing, and a name that is no hash reaches nothing", async () => {
    const { blobs } = await open();
    await expect(blobs.read(hashOf("absent"))).rejects.toSatisfy(isMissingBlob);
    await expect(blobs.stream(hashOf("absent"))).rejects.toSatisfy(isMissingBlob);
    await expect(blobs.read("../secret")).rejects.toThrow("is not the name of a blob");
    await expect(blobs.discard("../secret", inAnHour())).rejects.toThrow("is not the name of a blob");
    expect(await blobs.discard(hashOf("absent"), anHourAgo())).toBe(true);
  });

  test("discarding takes a blob that is old, and spares one that was put again", async () => {
    const { blobs, age } = await open();
    const [old, wanted] = [Buffer.from("old"), Buffer.from("wanted")];
    await Promise.all([blobs.put(old), blobs.put(wanted)]);
    await age();
    await blobs.put(wanted);
    expect(await blobs.discard(hashOf(old), anHourAgo())).toBe(true);
    expect(await blobs.discard(hashOf(wanted), anHourAgo())).toBe(false);
    expect(await listed(blobs)).toEqual([hashOf(wanted)]);
  });

  test("a blob that is put while it is being discarded is never lost", async () => {
    const { blobs, age } = await open();
    const contents = Array.from({ length: 40 }, (_, index) => Buffer.from(`blob ${index}`));
    await Promise.all(contents.map((content) => blobs.put(content)));
    await age();
    await Promise.all(
      contents.map(async (content, index) => {
        const discarding = blobs.discard(hashOf(content), anHourAgo());
        // Each put starts at another point of its discard.
        for (let turn = 0; turn < index % 8; turn++) await blobs.read(hashOf(content)).catch(() => {});
        await blobs.put(content);
        expect(Buffer.from(await blobs.read(hashOf(content)))).toEqual(content);
        await discarding;
      }),
    );
    expect(await listed(blobs)).toEqual(contents.map(hashOf).sort());
  });

  test("a probe leaves nothing behind", async () => {
    const { blobs } = await open();
    await blobs.probe();
    expect([await listed(blobs), await blobs.drafts(inAnHour())]).toEqual([[], []]);
  });
}
