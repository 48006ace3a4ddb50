import type { Logger } from "pino";
import { connectDatabase, type Database } from "#db/client.ts";
import type { Config } from "#lib/contracts/config.ts";
import type { Env } from "../env.ts";
import { createLog } from "../log.ts";
import type { KeptBlobs } from "../store/blobs.ts";
import { readConfig } from "../store/config.ts";
import { connectNotices, type Notices } from "../store/notices.ts";
import { openBlobs } from "../store/open-blobs.ts";
import { connectQueue, type Queue } from "../store/queue.ts";
import { type FollowedRules, followRules } from "../store/rules.ts";
import { readSecret } from "../store/secret.ts";

/** One process's hold on one arena. */
export type Runtime = {
  env: Env;
  /** `melee.yaml` with what admins have set over it. Those parts change while the process runs. */
  config: Config;
  rules: FollowedRules;
  databaseUrl: string;
  db: Database;
  blobs: KeptBlobs;
  queue: Queue;
  notices: Notices;
  log: Logger;
  /** The arena's root secret. Each use derives a key of its own from it. */
  secret: string;
  close(): Promise<void>;
};

/** Connects to a database that is running and migrated. Commands use `openRuntime`, which sees to both. */
export async function connectRuntime(env: Env, databaseUrl: string): Promise<Runtime> {
  const config = await readConfig(env.home);
  const secret = env.secret ?? (await readSecret(env.home));
  const log = createLog(env.logLevel);
  const db = connectDatabase(databaseUrl);
  const queue = connectQueue(databaseUrl, log);
  const notices = connectNotices(db);
  const rules = await followRules(config, { db, notices, log }).catch(async (error: unknown) => {
    await db.$client.end({ timeout: 0 });
    throw error;
  });
  return {
    env,
    config,
    rules,
    databaseUrl,
    db,
    blobs: openBlobs(env, config, db),
    queue,
    notices,
    log,
    secret,
    async close() {
      await queue.close();
      await db.$client.end({ timeout: 2 });
    },
  };
}
