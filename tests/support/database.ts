import { randomUUID } from "node:crypto";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { pino } from "pino";
import { inject } from "vitest";
import { connectDatabase } from "#db/client.ts";
import { migrateDatabase } from "#db/migrate.ts";
import { readEnv } from "#server/env.ts";
import { connectRuntime, type Runtime } from "#server/services/runtime.ts";
import { joinCluster } from "#server/store/cluster/cluster.ts";
import { connectQueue, SHARED_QUEUE } from "#server/store/queue.ts";
import { afterwards } from "./afterwards.ts";
import { type TestConfig, writeConfig } from "./config.ts";
import { ROOT, testVariables } from "./variables.ts";

const TEMPLATE = "migrated";

type TestRuntimeOptions = {
  config?: TestConfig;
  variables?: Record<string, string | undefined>;
};

/**
 * A runtime with a home and a migrated database of its own. It is closed after the test that made it, or
 * after the file if no test did. A command run with its `env.variables` works on the same arena.
 */
export async function createTestRuntime({ config, variables }: TestRuntimeOptions = {}): Promise<Runtime> {
  const home = await createTestFolder();
  await writeConfig(home, config);
  const url = await createTestDatabase(TEMPLATE);
  const env = readEnv(testVariables({ MELEE_HOME: home, DATABASE_URL: url, ...variables }));
  const runtime = await connectRuntime(env, url);
  afterwards(runtime.close);
  return runtime;
}

/** An empty folder that goes when the run ends. */
export function createTestFolder(): Promise<string> {
  return mkdtemp(join(inject("runFolder"), "home-"));
}

/** The address of a new database, which is empty unless it is copied from a template. */
export async function createTestDatabase(template = "template0"): Promise<string> {
  const url = await sharedCluster();
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const admin = connectDatabase(url, 1).$client;
  await admin`create database ${admin(name)} template ${admin(template)}`.finally(() => admin.end());
  return withName(url, name);
}

let cluster: Promise<string> | undefined;

// No test file leaves the cluster, so it runs until the whole run ends.
function sharedCluster(): Promise<string> {
  cluster ??= joinCluster(readEnv(testVariables({ MELEE_HOME: inject("runFolder") }))).then(prepareTemplate);
  return cluster;
}

async function prepareTemplate({ url }: { url: string }): Promise<string> {
  const admin = connectDatabase(url, 1).$client;
  try {
    await admin`select pg_advisory_lock(0)`;
    const made = await admin`select from pg_database where datname = ${TEMPLATE}`;
    if (made.length > 0) return url;

    await admin`alter system set fsync = off`;
    await admin`select pg_reload_conf()`;
    await admin`drop database if exists draft`;
    await admin`create database draft`;
    await migrateDatabase(withName(url, "draft"), ROOT);
    const queue = connectQueue(withName(url, "draft"), pino({ level: "silent" }));
    await queue.create(SHARED_QUEUE).finally(queue.close);
    await admin`alter database draft rename to ${admin(TEMPLATE)}`;
    return url;
  } finally {
    await admin.end();
  }
}

function withName(url: string, database: string): string {
  return Object.assign(new URL(url), { pathname: database }).href;
}
