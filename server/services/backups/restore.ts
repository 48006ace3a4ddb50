import { type BackupReport, reportOf } from "#lib/contracts/backup.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { diskFull } from "#lib/storage-fault.ts";
import type { Env } from "../../env.ts";
import { createLog } from "../../log.ts";
import { claimHome, requireEmptyHome } from "../../store/backup/empty-home.ts";
import { requireEmptyDatabase } from "../../store/backup/load.ts";
import { damaged } from "../../store/backup/read-archive.ts";
import { emptyStore, isEmptyStore } from "../../store/backup/stored-files.ts";
import type { KeptBlobs } from "../../store/blobs.ts";
import { readConfig } from "../../store/config.ts";
import { checkExternalDatabase } from "../../store/external-database.ts";
import { openBlobs } from "../../store/open-blobs.ts";
import { connectQueue } from "../../store/queue.ts";
import { roomIn } from "../../store/room.ts";
import { joinDatabase } from "../open-runtime.ts";
import { checkBackup, openBackup } from "./check.ts";
import { explain, type Job, withConnection } from "./job.ts";
import { unpack } from "./unpack.ts";

export type RestoreRequest = {
  path: string;
  /** The bucket may hold files already, as when only the database was lost. */
  reuseStorage?: boolean;
};

/** Makes an empty home, and an empty database, into the arena of a backup. If it fails, they are empty again. */
export async function restoreBackup(env: Env, request: RestoreRequest, job: Job = {}): Promise<BackupReport> {
  const { path } = request;
  const allowed = [path, env.cache];
  await requireEmptyHome(env.home, allowed);
  // Only the home's own settings choose the store. An archive could name any server, and any variable to send it.
  const blobs = openBlobs(env, await readConfig(env.home));
  const wasEmpty = await isEmptyStore(blobs);
  if (!wasEmpty && !request.reuseStorage) throw storeInUse();
  if (env.databaseUrl) {
    await checkExternalDatabase(env.databaseUrl);
    await withConnection(env.databaseUrl, job, (db) => requireEmptyDatabase(db.$client));
  }
  await checkBackup(env, path, job);

  const fail = (error: unknown): never => {
    throw explain(error, job, "Nothing was restored.");
  };
  const home = await claimHome(env.home, allowed).catch(fail);
  // Until this restore has stored a file, any that appear are those of another, which took the database first.
  let hasStored = false;
  const put: KeptBlobs["put"] = (content) => {
    hasStored = true;
    return blobs.put(content);
  };
  try {
    const report = await fill(env, path, { ...blobs, put }, job);
    await home.finish();
    return report;
  } catch (error) {
    // A Postgres that has no room for its log just hangs up.
    const isFull = !env.databaseUrl && (await roomIn(env.home)) < 0;
    await home.undo();
    if (wasEmpty && hasStored) await emptyStore(blobs).catch((cause: unknown) => leftInStore(error, cause));
    return fail(isFull ? diskFull(error) : blame(error, path));
  }
}

async function fill(env: Env, path: string, blobs: KeptBlobs, job: Job): Promise<BackupReport> {
  const database = await joinDatabase(env);
  const queue = connectQueue(database.url, createLog(env.logLevel));
  try {
    const archive = await openBackup(env, path, job);
    const notes = await withConnection(database.url, job, (db) =>
      unpack(archive, { env, db, blobs, queue }, job),
    ).finally(archive.close);
    return reportOf(archive.header, archive.totals, notes);
  } finally {
    await queue.close().finally(database.leave);
  }
}

/** Postgres's classes 22 and 23 are for values and constraints. Nothing in an empty home exists twice by our fault. */
function blame(error: unknown, path: string): unknown {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return /^(2[23]\w{3}|EEXIST)$/.test(code) ? damaged(path, messageOf(error)) : error;
}

function storeInUse(): MeleeError {
  return new MeleeError(
    "conflict",
    "The bucket that melee.yaml names has files in it, and two arenas that share one remove each other's. " +
      "Name another bucket or prefix or, if the arena that used this one is gone for good, add --reuse-storage.",
  );
}

function leftInStore(error: unknown, cause: unknown): never {
  const left = `Files that it had put in the bucket could not be removed (${messageOf(cause)}).`;
  throw new MeleeError(
    "unavailable",
    `The restore failed (${messageOf(error)}). ${left} Try again with --reuse-storage.`,
  );
}
