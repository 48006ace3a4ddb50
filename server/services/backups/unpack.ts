import { type Database, sessionOf } from "#db/client.ts";
import { readMigrations } from "#db/migrate.ts";
import { diskFull } from "#lib/storage-fault.ts";
import type { Env } from "../../env.ts";
import { writeToHome } from "../../store/backup/empty-home.ts";
import { CONFIG, type Item } from "../../store/backup/layout.ts";
import { beginLoad } from "../../store/backup/load.ts";
import type { Archive } from "../../store/backup/read-archive.ts";
import { fileWriter } from "../../store/backup/stored-files.ts";
import type { KeptBlobs } from "../../store/blobs.ts";
import type { Queue } from "../../store/queue.ts";
import { roomIn } from "../../store/room.ts";
import type { Job } from "./job.ts";
import { requeueTrials } from "./requeue.ts";
import { asideName, restoreSecret, secretNotes, settleConfig } from "./settle-home.ts";

export type Target = { env: Env; db: Database; blobs: KeptBlobs; queue: Queue };

/** Puts all of an archive in its place, and gives notes. The database commits last, so it never lacks its files. */
export function unpack(
  { header, items }: Archive,
  { env, db, blobs, queue }: Target,
  job: Job,
): Promise<string[]> {
  return db.transaction(async (tx) => {
    const load = await beginLoad(sessionOf(tx), header, readMigrations(env.root));
    const files = fileWriter(blobs);

    /** The store keeps room for the database by itself. */
    async function requireRoom(bytes: number): Promise<void> {
      if (bytes > (await roomIn(env.home))) throw diskFull();
    }

    async function place(item: Item): Promise<void> {
      switch (item.kind) {
        case "blob":
          return files.add(item);
        case "rows":
          if (!env.databaseUrl) await requireRoom(item.size);
          return load.add(item.table, item.content);
        case "secret":
          await requireRoom(item.size);
          return restoreSecret(env, header, item);
        case "file":
          await requireRoom(item.size);
          return writeToHome(env.home, item.path === CONFIG ? { ...item, path: asideName(header) } : item);
        case "folder":
        case "link":
          return writeToHome(env.home, item);
      }
    }

    job.onStage?.("Restoring");
    for await (const item of items) await place(item);
    await files.flush();
    job.onStage?.("Checking the rows, and migrating them");
    await load.finish();
    const notes = [
      ...load.foreign.map(
        (name) => `The table ${JSON.stringify(name)} is not Melee's, and was left in the archive.`,
      ),
      ...(await settleConfig(env.home, header)),
      ...(await secretNotes(env, header)),
    ];
    // Last, because pg-boss makes its own schema outside this transaction.
    await requeueTrials(tx, queue, header.queued);
    return notes;
  });
}
