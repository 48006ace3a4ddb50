import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { connectDatabase } from "#db/client.ts";
import { type Env, readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { afterwards } from "./afterwards.ts";
import { type TestConfig, writeConfig } from "./config.ts";
import { createTestDatabase, createTestFolder } from "./database.ts";
import { ROOT, testVariables, type Variables } from "./variables.ts";

export const KEPT_HOMES = join(ROOT, "tests/kept-homes");

export const newArchivePath = async () => join(await createTestFolder(), "arena.tar.gz");

/** An empty home with an empty database. Give `DATABASE_URL: undefined` for the embedded one. */
export async function emptyTarget(variables: Variables = {}, config?: TestConfig) {
  const home = await createTestFolder();
  await writeConfig(home, config);
  const url = "DATABASE_URL" in variables ? undefined : await createTestDatabase();
  return readEnv(testVariables({ MELEE_HOME: home, DATABASE_URL: url, ...variables }));
}

export async function open(env: Env) {
  const runtime = await openRuntime(env);
  afterwards(runtime.close);
  return runtime;
}

export function connectTo({ databaseUrl }: Env) {
  const sql = connectDatabase(String(databaseUrl), 2).$client;
  afterwards(() => sql.end({ timeout: 0 }));
  return sql;
}

/** The names in a target's home, and the tables and schemas in its database. */
export async function contentsOf(env: Env) {
  const inHome = await readdir(env.home);
  if (!env.databaseUrl) return inHome;
  const made = await connectTo(env)`
    select tablename::text as name from pg_tables where schemaname = 'public'
    union select nspname from pg_namespace where nspname !~ '^(pg_|public$|information_schema$)'`;
  return [...inHome, ...made.map(({ name }) => name)];
}
