import { Readable } from "node:stream";
import type { StoredFile } from "#lib/contracts/trial.ts";
import { rangeOf } from "#lib/formats/byte-range.ts";
import { shownTypeOf } from "#lib/preview/media-types.ts";
import type { Context } from "../services/context.ts";

/** Even an SVG that is opened on its own runs no script, loads nothing, and has no origin. */
export const INERT = {
  "content-security-policy":
    "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "private, no-cache",
};

/** Images, sound and video are shown in place. Anything else is a download, never a page. */
function describe(path: string, download: boolean): Record<string, string> {
  const shownType = download ? undefined : shownTypeOf(path);
  const name = path.slice(path.lastIndexOf("/") + 1);
  return {
    "content-type": shownType ?? "application/octet-stream",
    "content-disposition": disposition(shownType ? "inline" : "attachment", name),
  };
}

/** A file that a model or a member made. The caller has checked that the viewer may read it. */
export function storedFileResponse(
  context: Context,
  file: StoredFile,
  request: Request,
  download = false,
): Promise<Response> {
  return blobResponse(context, file, request, { ...INERT, ...describe(file.path, download) });
}

/** The bytes that the request asks for: all, a range (as players need in order to seek), or none that it has. */
export async function blobResponse(
  { blobs }: Context,
  { sha256, bytes }: StoredFile,
  request: Request,
  described: Record<string, string>,
): Promise<Response> {
  const etag = `"${sha256}"`;
  const headers = new Headers({ ...described, etag, "accept-ranges": "bytes" });
  if (request.headers.get("if-none-match")?.includes(etag))
    return new Response(null, { status: 304, headers });

  const isSameFile = (request.headers.get("if-range") ?? etag) === etag;
  const asked = isSameFile ? rangeOf(request.headers.get("range"), bytes) : "whole";
  if (asked === "unsatisfiable") {
    headers.set("content-range", `bytes */${bytes}`);
    return new Response(null, { status: 416, headers });
  }

  const range = asked === "whole" ? undefined : asked;
  if (range) headers.set("content-range", `bytes ${range.start}-${range.end}/${bytes}`);
  headers.set("content-length", String(range ? range.end - range.start + 1 : bytes));
  const body = request.method === "HEAD" ? null : Readable.toWeb(await blobs.stream(sha256, range));
  return new Response(body as ReadableStream | null, { status: range ? 206 : 200, headers });
}

export function inertResponse(content: Readable, headers: Record<string, string>): Response {
  return new Response(Readable.toWeb(content) as ReadableStream, { headers: { ...INERT, ...headers } });
}

/** RFC 6266: a plain name for old clients, and the true one percent-encoded. */
export function disposition(kind: "inline" | "attachment", name: string): string {
  const plain = name.replace(/[^\w .()-]/g, "_");
  const encoded = encodeURIComponent(name.toWellFormed()).replace(
    /['()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return `${kind}; filename="${plain}"; filename*=UTF-8''${encoded}`;
}
