import { decodeText, MOST_TEXT_BYTES } from "#lib/display/files.ts";
import { formatBytes } from "#lib/display/number.ts";

const MOST_DOCUMENT_BYTES = 32 * 2 ** 20;

/** A file as the worker needs to know it. */
export type FileAddress = { url: string; path: string; bytes: number };

async function fetchBytes(url: string, init: RequestInit): Promise<Uint8Array> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Asks for no more than will be shown, however large the file. `null` means that it is not text. */
export async function readText({ url, bytes }: FileAddress, signal?: AbortSignal): Promise<string | null> {
  if (bytes <= MOST_TEXT_BYTES) return decodeText(await fetchBytes(url, { signal }), "whole");
  const headers = { range: `bytes=0-${MOST_TEXT_BYTES - 1}` };
  return decodeText((await fetchBytes(url, { signal, headers })).subarray(0, MOST_TEXT_BYTES), "start");
}

export async function readWhole({ url, bytes }: FileAddress, signal?: AbortSignal): Promise<Uint8Array> {
  if (bytes > MOST_DOCUMENT_BYTES) throw new Error(`It is over ${formatBytes(MOST_DOCUMENT_BYTES)}.`);
  return fetchBytes(url, { signal });
}
