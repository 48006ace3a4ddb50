import { posix } from "node:path";
import { BLOB_NAME } from "../blobs.ts";
import type { Bytes, TarEntry } from "./tar.ts";

// What each entry of an archive is called, and which names are allowed. docs/backups.md describes the same.

export const HEADER = "backup.json";
export const TOTALS = "totals.json";
export const SUMS = "SHA256SUMS";

export type Content = { size: number; content: Bytes };

/** A `path` starts at the home. */
export type HomeItem =
  | { kind: "folder"; path: string; mode: number }
  | { kind: "link"; path: string; target: string }
  | ({ kind: "file"; path: string; mode: number } & Content);

export type Item =
  | HomeItem
  | ({ kind: "secret" } & Content)
  | ({ kind: "rows"; table: string; part: number } & Content)
  | ({ kind: "blob"; sha256: string } & Content);

export const CONFIG = "melee.yaml";

/** Lies in a home for as long as a restore is not finished. */
export const RESTORING = "restoring";

const MOST_PATH = 2048;

/** What Melee itself keeps at the top of a home, in any case, since some filesystems ignore it. */
export function isMeleesOwn(name: string): boolean {
  return new RegExp(`^(postgres|blobs|${RESTORING}|secret(\\.[0-9a-f-]{36})?)$`, "i").test(name);
}

export function isHomePath(path: string): boolean {
  const parts = path.split("/");
  return path.length <= MOST_PATH && parts.every(isName) && !isMeleesOwn(parts[0] ?? "");
}

/** A `..` after a name is refused too: if that name is a link, it climbs from somewhere else. */
export function staysInHome(path: string, target: string): boolean {
  const names = target.replace(/^(\.\.?(\/|$))*/, "").replace(/\/$/, "");
  const isPlain = names === "" ? target !== "" && target !== "/" : names.split("/").every(isName);
  return isPlain && isHomePath(posix.join(posix.dirname(path), target).replace(/\/$/, ""));
}

const isName = (part: string): boolean => !["", ".", ".."].includes(part) && !part.includes("\0");

export function privateFile(name: string, { size, content }: Content): TarEntry {
  return { name, type: "file", mode: 0o600, size, content };
}

export function contentOf(bytes: Uint8Array): Content {
  return { size: bytes.length, content: [bytes] };
}

export function entryOf(item: Item): TarEntry {
  const empty = { size: 0, content: [] };
  switch (item.kind) {
    case "folder":
      return { name: `home/${item.path}/`, type: "directory", mode: item.mode, ...empty };
    case "link":
      return { name: `home/${item.path}`, type: "symlink", mode: 0o777, linkname: item.target, ...empty };
    case "file":
      return { ...privateFile(`home/${item.path}`, item), mode: item.mode };
    case "secret":
      return privateFile("secret", item);
    case "rows":
      return privateFile(
        `tables/${encodeURIComponent(item.table)}/${String(item.part).padStart(6, "0")}.tsv`,
        item,
      );
    case "blob":
      return privateFile(`files/${item.sha256}`, item);
  }
}

/** Gives `null` for an entry that no backup holds. `tables` are those that the header lists. */
export function itemOf(entry: TarEntry, tables: readonly string[]): Item | null {
  const { name, type, size, content } = entry;
  if (name.startsWith("home/")) return homeItemOf(name.slice("home/".length), entry);
  if (type !== "file") return null;
  if (name === "secret") return { kind: "secret", size, content };

  const sha256 = name.slice("files/".length);
  if (name.startsWith("files/") && BLOB_NAME.test(sha256)) return { kind: "blob", sha256, size, content };

  const [, encoded, part] = /^tables\/([^/]+)\/(\d{6,9})\.tsv$/.exec(name) ?? [];
  const table = tables.find((listed) => encodeURIComponent(listed.toWellFormed()) === encoded);
  return table === undefined ? null : { kind: "rows", table, part: Number(part), size, content };
}

function homeItemOf(written: string, { type, mode, size, content, linkname }: TarEntry): HomeItem | null {
  const path = type === "directory" ? written.replace(/\/$/, "") : written;
  if (!isHomePath(path)) return null;
  if (type === "file") return { kind: "file", path, mode, size, content };
  if (size !== 0 || path === CONFIG) return null;
  if (type === "directory") return { kind: "folder", path, mode };
  return type === "symlink" && linkname && staysInHome(path, linkname)
    ? { kind: "link", path, target: linkname }
    : null;
}
