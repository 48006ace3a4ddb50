import { createHash } from "node:crypto";
import { access, constants, stat } from "node:fs/promises";
import { posix } from "node:path";
import { text } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import {
  BACKUP_VERSION,
  type BackupHeader,
  type BackupTotals,
  backupHeaderSchema,
  backupLabelSchema,
  backupTotalsSchema,
} from "#lib/contracts/backup.ts";
import { describeProblems } from "#lib/contracts/parse.ts";
import { isMeleeError, MeleeError, messageOf } from "#lib/errors.ts";
import { HEADER, type Item, itemOf, SUMS, TOTALS } from "./layout.ts";
import { Tally } from "./tally.ts";
import { type Bytes, readTar, type TarEntry } from "./tar.ts";
import type { Watch } from "./write-archive.ts";

/** The header is read whole. This is room for over a million queued trials. */
const MOST_JSON_BYTES = 64 * 2 ** 20;

export type Archive = {
  header: BackupHeader;
  /** It ends without an error only if the archive is whole. Until then, what it gave may be damaged. */
  items: AsyncIterable<Item>;
  /** Complete once `items` has ended. */
  totals: BackupTotals;
  close(): Promise<unknown>;
};

/** Opens an archive that anyone may have made. It is refused unless its schema is one of `schemas`. */
export async function openArchive(
  path: string,
  schemas: readonly number[],
  watch: Watch = {},
): Promise<Archive> {
  await checkIsFile(path);
  const entries = explained(path, readTar(path, watch.signal));
  const close = (): Promise<unknown> => entries.return(undefined);
  const sums = createHash("sha256");
  const tally = new Tally({
    onSum: (line) => sums.update(line),
    onMismatch: (sha256) => damaged(path, `files/${sha256} does not match its name`),
    onBytes: watch.onBytes,
  });

  async function next(): Promise<TarEntry> {
    const { value: entry } = await entries.next();
    if (!entry) throw damaged(path, `it ends before its ${SUMS}`);
    return { ...entry, content: explained(path, entry.content) };
  }

  async function readJson(entry: TarEntry): Promise<unknown> {
    if (entry.size > MOST_JSON_BYTES) throw damaged(path, `its ${entry.name} is too large`);
    const json = await text(tally.pass(entry));
    try {
      return JSON.parse(json);
    } catch {
      return null;
    }
  }

  async function* items({ tables }: BackupHeader): AsyncGenerator<Item> {
    const names = tables.map(({ name }) => name);
    const folders = ["."];
    let entry = await next();
    for (; entry.name !== TOTALS; entry = await next()) {
      const item = itemOf(entry, names);
      if (!item || !liesInFolder(item, folders)) {
        throw damaged(path, `it holds ${JSON.stringify(entry.name.slice(0, 200))}, which no backup may`);
      }
      const content = tally.pass(entry, item);
      yield "content" in item ? { ...item, content } : item;
      for await (const _ of content);
    }

    const stated = backupTotalsSchema.safeParse(await readJson(entry)).data;
    const last = await next();
    if (last.name !== SUMS || (await hashOf(last.content)) !== sums.digest("hex")) {
      throw damaged(path, `its contents do not match its ${SUMS}`);
    }
    if (!isDeepStrictEqual(stated, tally.totals))
      throw damaged(path, `its contents do not match its ${TOTALS}`);
    if (!(await entries.next()).done) throw damaged(path, `it goes on after its ${SUMS}`);
  }

  try {
    const first = await next().catch(unlessGzipFailed);
    const header = parseHeader(path, first?.name === HEADER ? await readJson(first) : null, schemas);
    return { header, items: items(header), totals: tally.totals, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** What does not begin as a tar is some other kind of file, unless it is gzip that has found a fault. */
function unlessGzipFailed(error: Error): null {
  if (error.cause instanceof Error && "code" in error.cause && /^Z_/.test(String(error.cause.code)))
    throw error;
  return null;
}

async function checkIsFile(path: string): Promise<void> {
  try {
    if (!(await stat(path)).isFile()) throw new Error("it is not a file");
    await access(path, constants.R_OK);
  } catch (error) {
    throw new MeleeError("bad_input", `${path} cannot be read (${messageOf(error)}).`);
  }
}

function parseHeader(path: string, json: unknown, schemas: readonly number[]): BackupHeader {
  const label = backupLabelSchema.safeParse(json).data;
  if (!label) {
    throw new MeleeError(
      "bad_input",
      `${path} is not an archive that \`melee backup\` made: it does not begin with ${HEADER}. ` +
        "If it has been compressed again or encrypted, undo that. If it was unpacked and packed again, use the original.",
    );
  }
  const newer = `${path} was made by a newer release of Melee (${label.release}). Upgrade, and then restore it.`;
  if (label.version > BACKUP_VERSION) throw new MeleeError("bad_input", newer);

  const header = backupHeaderSchema.safeParse(json);
  if (!header.success) throw damaged(path, `${HEADER}: ${describeProblems(header.error)}`);
  if (!schemas.includes(header.data.schema)) throw new MeleeError("bad_input", newer);
  return header.data;
}

/** The home comes depth first, so each path's parent is one of the `open` folders, and never a link. */
function liesInFolder(item: Item, open: string[]): boolean {
  if (!("path" in item)) return true;
  const depth = open.indexOf(posix.dirname(item.path));
  open.length = depth + 1;
  if (item.kind === "folder") open.push(item.path);
  return depth >= 0;
}

async function hashOf(content: Bytes): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of content) hash.update(chunk);
  return hash.digest("hex");
}

async function* explained<Piece>(
  path: string,
  pieces: AsyncIterable<Piece> | Iterable<Piece>,
): AsyncGenerator<Piece, undefined> {
  try {
    yield* pieces;
  } catch (error) {
    if (isMeleeError(error)) throw error;
    const how = /unexpected end/i.test(messageOf(error)) ? "it is cut short" : messageOf(error);
    throw damaged(path, how, error);
  }
}

export function damaged(path: string, how: string, cause?: unknown): MeleeError {
  const advice = "Use another copy, or an earlier backup.";
  return new MeleeError("bad_input", `${path} is damaged: ${how}. ${advice}`, { cause });
}
