import { and, eq, isNull } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import { trials as trialsTable } from "#db/schema/trial.ts";
import { RecentWork } from "#lib/boards/recent.ts";
import type { SkippedFile, StoredFile } from "#lib/contracts/trial.ts";
import { decodeText } from "#lib/display/files.ts";
import { GRACE_SECONDS, loosenBlobs } from "../../store/loose-blobs.ts";
import { readTrials } from "../../store/trials.ts";
import type { Runtime } from "../runtime.ts";
import { maskFor } from "../trials/bench.ts";

/** Masking holds the event loop. Text past these limits is left out, and never shown unmasked. */
const MOST_TEXT_BYTES = { file: 2 ** 20, entry: 8 * 2 ** 20 };
const TOO_LONG = "too much text to mask for a ballot";
/** Enough to tell text from other bytes. */
const HEAD_BYTES = 8192;
/** A PDF may be all ASCII, and then a mask would break its offsets. */
const NEVER_TEXT = /\.pdf$/i;
const MOST_KEPT = 64;

export type MaskedFiles = { files: StoredFile[]; skipped: SkippedFile[] };

// Shared by the copies of this module in one process.
const shared = globalThis as { meleeMaskedFiles?: RecentWork<MaskedFiles> };

/**
 * An entry's workspace with names masked in the paths and the text that it wrote. The masked copies are blobs
 * that no row names, so they are marked for the sweep, and made again well before it can take them.
 */
export async function maskedFilesOf(runtime: Runtime, trialId: string): Promise<MaskedFiles> {
  shared.meleeMaskedFiles ??= new RecentWork(MOST_KEPT);
  const key = `${trialId} ${Math.floor(Date.now() / ((GRACE_SECONDS * 1000) / 2))}`;
  const [found] = await runtime.db
    .select({ id: battles.id })
    .from(trialsTable)
    .innerJoin(battles, eq(battles.id, trialsTable.runId))
    .where(and(eq(trialsTable.id, trialId), isNull(battles.filesRemovedAt)));
  // Asked each time, so that deleting a battle, or its files, ends its links at once.
  if (!found) return { files: [], skipped: [] };
  return shared.meleeMaskedFiles.obtain(key, () => maskWorkspace(runtime, found.id, trialId));
}

async function maskWorkspace(
  { db, blobs }: Runtime,
  battleId: string,
  trialId: string,
): Promise<MaskedFiles> {
  const [{ task = "", files: given = [] } = {}] = await db
    .select()
    .from(battles)
    .where(eq(battles.id, battleId));
  const trials = await readTrials(db, battleId);
  const mask = maskFor({ task }, trials);
  const { artifacts = [], skipped: uncopied = [] } = trials.find(({ id }) => id === trialId)?.work ?? {};
  const attached = new Map(given.map(({ path, sha256 }) => [path, sha256]));

  const files = new Map<string, StoredFile>();
  const skipped = uncopied.map(({ path, reason }) => ({ path: mask(path), reason: mask(reason) }));
  const copies: string[] = [];
  let room = MOST_TEXT_BYTES.entry;

  async function isOwnText({ path, sha256, bytes }: StoredFile): Promise<boolean> {
    if (attached.get(path) === sha256 || bytes === 0 || NEVER_TEXT.test(path)) return false;
    const head = await blobs.stream(sha256, { start: 0, end: HEAD_BYTES - 1 });
    return decodeText(Buffer.concat(await head.toArray()), "start") !== null;
  }

  async function maskText(file: StoredFile): Promise<StoredFile> {
    const text = decodeText(await blobs.read(file.sha256), "whole") ?? "";
    const masked = mask(text);
    if (masked === text) return file;
    const copy = await blobs.put(Buffer.from(masked));
    copies.push(copy.sha256);
    return { ...file, ...copy };
  }

  for (const file of artifacts) {
    const path = attached.has(file.path) ? file.path : unusedPath(mask(file.path), files);
    if (!(await isOwnText(file))) {
      files.set(path, { ...file, path });
    } else if (file.bytes > Math.min(MOST_TEXT_BYTES.file, room)) {
      skipped.push({ path, reason: TOO_LONG });
    } else {
      room -= file.bytes;
      files.set(path, { ...(await maskText(file)), path });
    }
  }
  if (copies.length > 0) await db.transaction((tx) => loosenBlobs(tx, copies));
  return { files: [...files.values()], skipped };
}

/** Every name is masked alike, so two paths can become one. */
function unusedPath(wanted: string, taken: ReadonlyMap<string, unknown>): string {
  let path = wanted;
  for (let copy = 2; taken.has(path); copy++) path = wanted.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return path;
}
