import { join } from "node:path";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { isMeleeError, MeleeError, messageOf } from "#lib/errors.ts";
import { connectDatabase, type Database, type Session } from "./client.ts";

/** The time at which a migration was written. The last one that a database has had is its schema's version. */
export type SchemaVersion = number;

/** The key of the advisory lock under which the schema changes. Every release must use the same. */
export const MIGRATIONS_LOCK = "hashtextextended('melee migrations', 0)";

const DEADLOCK = "40P01";
const MOST_TRIES = 5;

/** Oldest first. `root` is the package's folder. */
export function readMigrations(root: string): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: join(root, "db", "migrations") });
}

/** Brings a database up to date, wholly or not at all. Processes that start at once take turns. */
export async function migrateDatabase(url: string, root: string): Promise<void> {
  const migrations = readMigrations(root);
  const client = connectDatabase(url, 1).$client;
  try {
    // Without the lock, so that a process with nothing to do never waits for a backup.
    if ((await readSchemaVersion(client, migrations)) === migrations.at(-1)?.folderMillis) return;
    await migrate(client, migrations);
  } catch (error) {
    if (isMeleeError(error)) throw error;
    const advice = "Melee needs a database of its own, in which its user may create schemas.";
    const message = `The database could not be migrated (${messageOf(error)}). ${advice}`;
    throw new MeleeError("unavailable", message, { cause: error });
  } finally {
    await client.end({ timeout: 0 });
  }
}

/** Processes of the last release may still be at work. Postgres ends a deadlock with one by undoing either side. */
async function migrate(client: Database["$client"], migrations: readonly MigrationMeta[]): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return await client.begin("isolation level read committed", async (session) => {
        await lockMigrations(session);
        await applyMigrations(session, migrations);
      });
    } catch (error) {
      if ((error as { code?: string }).code !== DEADLOCK) throw error;
      if (tries < MOST_TRIES) continue;
      const advice = "Stop the servers and workers of the last release, and start this one again.";
      throw new MeleeError("unavailable", `The database is too busy to be migrated. ${advice}`, {
        cause: error,
      });
    }
  }
}

/** Holds the lock until the transaction ends. Waiting for it, and the work under it, take as long as they take. */
export async function lockMigrations(session: Session): Promise<void> {
  await liftTimeLimits(session);
  await session.unsafe(`select pg_advisory_xact_lock(${MIGRATIONS_LOCK})`);
}

/** For the rest of the session. A hosted database often has limits that suit only short queries. */
export async function liftTimeLimits(session: Session): Promise<void> {
  await session`
    select set_config(name, '0', false) from pg_settings where name in (
      'statement_timeout', 'lock_timeout', 'transaction_timeout',
      'idle_session_timeout', 'idle_in_transaction_session_timeout')`;
}

/** Applies those that the database lacks, under the lock. The record of them is in Drizzle's form. */
export async function applyMigrations(session: Session, migrations: readonly MigrationMeta[]): Promise<void> {
  await session`create schema if not exists drizzle`;
  await session`
    create table if not exists drizzle.__drizzle_migrations (
      id serial primary key, hash text not null, created_at bigint)`;
  const version = (await readSchemaVersion(session, migrations)) ?? 0;
  for (const { sql, hash, folderMillis } of migrations.filter((next) => next.folderMillis > version)) {
    for (const statement of sql) await session.unsafe(statement);
    await session`insert into drizzle.__drizzle_migrations (hash, created_at) values (${hash}, ${folderMillis})`;
  }
}

/** `null` for a database that was never migrated. One that has had a migration which is not `known` is refused. */
export async function readSchemaVersion(
  session: Session,
  known: readonly MigrationMeta[],
): Promise<SchemaVersion | null> {
  const records = await session`
    select from pg_tables where schemaname = 'drizzle' and tablename = '__drizzle_migrations'`;
  if (records.length === 0) return null;
  const [last] = await session`select max(created_at)::float8 as version from drizzle.__drizzle_migrations`;
  const version: SchemaVersion | null = last?.version ?? null;
  if (version === null || known.some(({ folderMillis }) => folderMillis === version)) return version;
  throw new MeleeError(
    "conflict",
    "A newer release of Melee, or another program, has migrated this database, and this release could " +
      "damage it. Run the newer release, or restore a backup from before the upgrade into an empty home.",
  );
}
