import { Readable } from "node:stream";
import type { ByteRange } from "#lib/formats/byte-range.ts";
import { StorageFault } from "#lib/storage-fault.ts";

/** Breaks in a row with no byte between them. */
const MOST_BREAKS = 3;

/** Asks for the bytes that a `Range` header names, or for all. */
export type Opener = (range?: string) => Promise<Readable>;

/** The SDK retries a request only until its answer begins. This goes on from where a broken one stopped. */
export async function download(open: Opener, range?: ByteRange): Promise<Readable> {
  let next = range?.start ?? 0;
  const rest = (): Promise<Readable> =>
    open(range || next > 0 ? `bytes=${next}-${range?.end ?? ""}` : undefined);
  let body = await rest();

  async function* chunks(): AsyncGenerator<Buffer> {
    for (let breaks = 1; ; breaks++) {
      try {
        for await (const chunk of body) {
          next += chunk.length;
          breaks = 0;
          yield chunk;
        }
        return;
      } catch (cause) {
        if (stream.destroyed || (range && next > range.end)) return;
        if (breaks >= MOST_BREAKS) {
          const message =
            "The bucket keeps breaking off a download. Check its server, and the network to it.";
          throw new StorageFault("unavailable", message, { cause });
        }
      }
      body = await rest();
    }
  }

  // A reader that leaves before the first byte never starts the generator.
  const stream: Readable = Readable.from(chunks(), { objectMode: false }).once("close", () => body.destroy());
  return stream;
}
