import { migrateDatabase } from "#db/migrate.ts";
import { isMeleeError } from "#lib/errors.ts";
import { type Env, readEnv } from "../env.ts";
import { refuseIfRestoring } from "../store/backup/empty-home.ts";
import { type Cluster, joinCluster } from "../store/cluster/cluster.ts";
import { readConfig } from "../store/config.ts";
import { checkExternalDatabase } from "../store/external-database.ts";
import { logWork } from "./operations/log-work.ts";
import { connectRuntime, type Runtime } from "./runtime.ts";
import { storageFaultBehind } from "./storage/room.ts";

/** A runtime on a database that is running and migrated. Closing it, even twice, lets go of the database. */
export async function openRuntime(env: Env = readEnv()): Promise<Runtime> {
  refuseIfRestoring(env.home);
  // A mistake in melee.yaml should not have to wait for a database.
  await readConfig(env.home);
  const database = await joinDatabase(env);
  try {
    await migrateDatabase(database.url, env.root);
    const runtime = await connectRuntime(env, database.url);
    const stopLogging = logWork(runtime.log);
    database.keepRunning?.(runtime.log);
    let closing: Promise<void> | undefined;
    return {
      ...runtime,
      close: () => (closing ??= runtime.close().finally(stopLogging).finally(database.leave)),
    };
  } catch (error) {
    await database.leave();
    throw error;
  }
}

/** Holds a runtime for as long as `work` takes. */
export async function withRuntime<Result>(work: (runtime: Runtime) => Promise<Result>): Promise<Result> {
  const runtime = await openRuntime();
  try {
    return await work(runtime);
  } catch (error) {
    throw isMeleeError(error) ? error : ((await storageFaultBehind(error, runtime.env)) ?? error);
  } finally {
    await runtime.close();
  }
}

/** The arena's database, running but not yet migrated. */
export async function joinDatabase(env: Env): Promise<Cluster> {
  if (!env.databaseUrl) {
    return joinCluster(env).catch(async (error: unknown) => {
      throw (await storageFaultBehind(error, env)) ?? error;
    });
  }
  await checkExternalDatabase(env.databaseUrl);
  return { url: env.databaseUrl, leave: async () => {} };
}
