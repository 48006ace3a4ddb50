import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { readMigrations } from "#db/migrate.ts";
import {
  BACKUP_FORMAT,
  BACKUP_VERSION,
  type BackupHeader,
  type BackupReport,
  reportOf,
} from "#lib/contracts/backup.ts";
import { plural } from "#lib/display/number.ts";
import { MeleeError } from "#lib/errors.ts";
import { recordedMajor } from "#scripts/programs/postgres.js";
import type { Env } from "../../env.ts";
import { writeWhole } from "../../store/backup/archive-file.ts";
import { findSecret, markOf } from "../../store/backup/arena-secret.ts";
import { refuseIfRestoring } from "../../store/backup/empty-home.ts";
import { contentOf, type Item } from "../../store/backup/layout.ts";
import { readHome } from "../../store/backup/read-home.ts";
import { type Snapshot, takeSnapshot } from "../../store/backup/snapshot.ts";
import { readStoredFiles, watchNames } from "../../store/backup/stored-files.ts";
import type { Sink } from "../../store/backup/tar.ts";
import { writeArchive } from "../../store/backup/write-archive.ts";
import type { KeptBlobs } from "../../store/blobs.ts";
import { readConfig } from "../../store/config.ts";
import { openBlobs } from "../../store/open-blobs.ts";
import { joinDatabase } from "../open-runtime.ts";
import { explain, type Job, withConnection } from "./job.ts";

export type BackupRequest = {
  to: { path: string; replace?: boolean } | Sink;
  withoutSecret?: boolean;
};

const MOST_NOTES = 20;

/** Backs up an arena, running or not. It opens no runtime, because that would migrate the database. */
export async function makeBackup(env: Env, request: BackupRequest, job: Job = {}): Promise<BackupReport> {
  refuseIfRestoring(env.home);
  if (!env.databaseUrl && recordedMajor(env.home) === undefined) {
    throw new MeleeError(
      "not_found",
      `${env.home} holds no arena to back up. Check MELEE_HOME and DATABASE_URL.`,
    );
  }
  const blobs = openBlobs(env, await readConfig(env.home));

  async function backUp(sink: Sink): Promise<BackupReport> {
    const database = await joinDatabase(env);
    return withConnection(database.url, job, async (db) => {
      job.onStage?.("Taking a snapshot");
      const snapshot = await takeSnapshot(db, readMigrations(env.root));
      return write(sink, { env, blobs, snapshot }, request, job);
    }).finally(database.leave);
  }

  const { to } = request;
  const done = typeof to === "function" ? backUp(to) : writeWhole({ ...to, home: env.home }, backUp);
  return done.catch((error: unknown) => {
    throw explain(error, job, "No backup was made.");
  });
}

async function write(
  sink: Sink,
  { env, blobs, snapshot }: { env: Env; blobs: KeptBlobs; snapshot: Snapshot },
  { withoutSecret }: BackupRequest,
  job: Job,
): Promise<BackupReport> {
  const secret = env.secret ?? (await findSecret(env.home));
  // Whoever sets MELEE_SECRET has chosen to keep it out of files.
  const keptSecret = withoutSecret || env.secret ? undefined : secret;
  const header: BackupHeader = {
    format: BACKUP_FORMAT,
    version: BACKUP_VERSION,
    release: JSON.parse(await readFile(join(env.root, "package.json"), "utf8")).version,
    createdAt: new Date().toISOString(),
    secretMark: markOf(secret),
    ...snapshot.facts,
  };
  const notes: string[] = [];
  let leftOut = 0;
  const unseen = new Set<string>();

  async function* items(): AsyncGenerator<Item> {
    job.onStage?.("Copying the database");
    for await (const { rows, ...place } of snapshot.parts()) {
      watchNames(rows, unseen);
      yield { kind: "rows", ...place, ...contentOf(rows) };
    }
    job.onStage?.("Copying the files");
    if (keptSecret) yield { kind: "secret", ...contentOf(Buffer.from(`${keptSecret}\n`)) };
    yield* readHome(env, (path, why) => {
      if (++leftOut <= MOST_NOTES) notes.push(`Left out ${JSON.stringify(path)} of the home: ${why}.`);
    });
    for await (const file of readStoredFiles(blobs)) {
      unseen.delete(file.sha256);
      yield file;
    }
    await snapshot.release();
  }

  const totals = await writeArchive(sink, header, items(), job);
  if (leftOut > MOST_NOTES) notes.push(`Left out ${leftOut - MOST_NOTES} more of the home.`);
  if (unseen.size > 0) {
    notes.push(
      `The store lacks ${plural(unseen.size, "file")} that the database names, such as ${[...unseen][0]}. ` +
        "Check that MELEE_HOME, and `storage` in its melee.yaml, are this arena's.",
    );
  }
  return reportOf(header, totals, [...notes, secretNote(env, totals.hasSecret)]);
}

function secretNote(env: Env, isHeld: boolean): string {
  if (isHeld) {
    return "The archive holds the arena's secret: whoever has it can read the stored provider keys, and use members' sessions. Keep it private, or use --no-secret.";
  }
  const name = env.secret ? "MELEE_SECRET" : "The arena's secret";
  return `${name} is not in the archive. Keep it too: without it, stored provider keys must be entered again.`;
}
