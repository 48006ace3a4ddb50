import { readMigrations } from "#db/migrate.ts";
import { type BackupReport, reportOf } from "#lib/contracts/backup.ts";
import type { Env } from "../../env.ts";
import { type Archive, openArchive } from "../../store/backup/read-archive.ts";
import { explain, type Job } from "./job.ts";

export function openBackup(env: Env, path: string, job: Job): Promise<Archive> {
  const schemas = readMigrations(env.root).map(({ folderMillis }) => folderMillis);
  return openArchive(path, schemas, job);
}

/** Reads every byte of an archive, and rejects unless it is whole and this release can read it. It writes nothing. */
export async function checkBackup(env: Env, path: string, job: Job = {}): Promise<BackupReport> {
  let archive: Archive | undefined;
  try {
    archive = await openBackup(env, path, job);
    job.onStage?.("Checking the archive");
    for await (const _ of archive.items);
    return reportOf(archive.header, archive.totals, []);
  } catch (error) {
    throw explain(error, job, "Nothing was changed.");
  } finally {
    await archive?.close();
  }
}
