import { existsSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { diskFull, type StorageFault, storageFaultIn } from "#lib/storage-fault.ts";
import type { Env } from "../../env.ts";
import { blobsFolder } from "../../store/blobs.ts";
import { roomIn } from "../../store/room.ts";
import type { Runtime } from "../runtime.ts";

type Home = Pick<Env, "home">;

export async function isDatabaseDiskFull({ home }: Home): Promise<boolean> {
  const folder = join(home, "postgres");
  return existsSync(folder) && (await roomIn(folder)) <= 0;
}

/** Whether a disk that holds the embedded database or the files is down to its reserve. It costs no write. */
export async function isDiskFull({ env, config }: Pick<Runtime, "env" | "config">): Promise<boolean> {
  return (await isDatabaseDiskFull(env)) || (!config.storage && (await roomIn(blobsFolder(env.home))) <= 0);
}

/** For whatever is about to spend money on work that could not be kept. */
export async function requireRoom(runtime: Runtime): Promise<void> {
  if (await isDiskFull(runtime)) throw diskFull();
}

/** Really writes, to the files' store and to the database, and keeps nothing. It so meets quotas and other machines' disks. */
export async function probeStorage(runtime: Runtime): Promise<void> {
  await requireRoom(runtime);
  await runtime.blobs.probe();
  await runtime.db.execute(sql`
    create temporary table probe on commit drop as select gen_random_uuid() from generate_series(1, 20000)`);
}

/**
 * For a front door that has met an error which is no refusal. A Postgres that a full disk has stopped says nothing at
 * all, so while its disk is full, that is taken for the cause.
 */
export async function storageFaultBehind(error: unknown, env: Home): Promise<StorageFault | null> {
  return storageFaultIn(error) ?? ((await isDatabaseDiskFull(env)) ? diskFull(error) : null);
}
