import { createReadStream } from "node:fs";
import { PassThrough, type Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { extract, type Header, type Pack, pack } from "tar-stream";

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export type TarEntry = Pick<Header, "name" | "type" | "size" | "mode"> & {
  linkname?: string;
  content: Bytes;
};

export type Sink = (chunks: AsyncIterable<Uint8Array>) => Promise<void>;

// Most of the saving on transcripts, for well under half of the default's time.
const GZIP = { level: 3, chunkSize: 2 ** 18 };
const GZIP_MARK = Buffer.from([0x1f, 0x8b]);

/** Writes a `.tar.gz`. An entry is asked for only once the one before it has been written. */
export function writeTar(entries: AsyncIterable<TarEntry>, sink: Sink, signal?: AbortSignal): Promise<void> {
  return pipeline(packed(entries), createGzip(GZIP), sink, { signal });
}

async function* packed(entries: AsyncIterable<TarEntry>): AsyncGenerator<Uint8Array> {
  const tar = pack();
  feed(tar, entries).catch((error: Error) => tar.destroy(error));
  yield* tar as AsyncIterable<Uint8Array>;
}

async function feed(tar: Pack, entries: AsyncIterable<TarEntry>): Promise<void> {
  for await (const { content, ...header } of entries) {
    await pipeline(content, tar.entry(header) as unknown as Writable);
  }
  tar.finalize();
}

/**
 * Reads a `.tar.gz`, or the `.tar` that a browser or a storage tool has made of it. An entry's content must be read
 * to its end before the next is asked for.
 */
export async function* readTar(path: string, signal?: AbortSignal): AsyncGenerator<TarEntry> {
  const start = await buffer(createReadStream(path, { end: GZIP_MARK.length - 1 }));
  const unzip = start.equals(GZIP_MARK) ? createGunzip(GZIP) : new PassThrough();
  const tar = extract();
  // A failure anywhere destroys `tar` with it, and so reaches whoever is reading.
  pipeline(createReadStream(path), unzip, tar as unknown as Writable, { signal }).catch(() => {});
  for await (const entry of tar) yield { ...entry.header, content: entry as AsyncIterable<Uint8Array> };
}
