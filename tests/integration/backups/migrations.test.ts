import { expect, test } from "vitest";
import { applyMigrations, migrateDatabase, readMigrations } from "#db/migrate.ts";
import { makeBackup } from "#server/services/backups/make.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { connectTo, emptyTarget, newArchivePath } from "#tests/support/backups.ts";
import { startCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { until } from "#tests/support/full-arena.ts";

/** Each step waits for a lock of the test's, so that all the processes take it at the same instant. */
const STARTER = `
  import { connectDatabase } from "#db/client.ts";
  import { migrateDatabase } from "#db/migrate.ts";
  import { connectQueue, SHARED_QUEUE } from "#server/store/queue.ts";
  const { DATABASE_URL, MELEE_ROOT } = process.env;
  const sql = connectDatabase(DATABASE_URL, 1).$client;
  const queue = connectQueue(DATABASE_URL, console);
  await sql\`select pg_advisory_lock_shared(1)\`;
  await migrateDatabase(DATABASE_URL, MELEE_ROOT);
  await sql\`select pg_advisory_lock_shared(2)\`;
  await queue.take(SHARED_QUEUE, 1);
  await Promise.all([queue.close(), sql.end()]);`;

const PROCESSES = 3;

test("processes that start at once on an empty database make its schema and its queue once", async () => {
  const env = await emptyTarget();
  const sql = await connectTo(env).reserve();
  await sql`select pg_advisory_lock(1), pg_advisory_lock(2)`;
  const command = [process.execPath, "--input-type=module", "--eval", STARTER];
  const started = Array.from({ length: PROCESSES }, () =>
    startCli([], { command, variables: env.variables }),
  );
  for (const { stop } of started) afterwards(() => stop("SIGKILL"));

  for (const key of [1, 2]) {
    const waiting = () => sql`
      select from pg_locks join pg_database on pg_database.oid = database
      where datname = current_database() and classid = 0 and objid = ${key} and not granted`;
    await until(
      waiting,
      ({ length }) => length === PROCESSES || started.some(({ child }) => child.exitCode !== null),
    );
    await sql`select pg_advisory_unlock(${key}::bigint)`;
  }

  for (const { ended } of started) expect(await ended).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(await sql`select from drizzle.__drizzle_migrations`).toHaveLength(readMigrations(env.root).length);
  expect(await sql`select from pgboss.queue where name = 'trials'`).toHaveLength(1);
});

test("a migration that deadlocks with a process of the last release is tried again", async () => {
  const env = await emptyTarget();
  const sql = connectTo(env);
  const migrations = readMigrations(env.root);
  await sql.begin((session) => applyMigrations(session, migrations.slice(0, 2)));

  // Whoever looks for the deadlock first is undone. The third migration alters `members`, and then `battles`.
  const older = await sql.reserve();
  await older`begin`;
  await older`set deadlock_timeout = '1h'`;
  await older`lock table battles in access share mode`;
  const gate = await connectTo(env).reserve();
  await gate`begin`;
  await gate`lock table members in access share mode`;
  const waiting = (count: number) =>
    until(
      () => sql`select from pg_locks where relation = 'members'::regclass and not granted`,
      ({ length }) => length === count,
    );
  const migrating = migrateDatabase(String(env.databaseUrl), env.root);
  await waiting(1);
  const reading = older`lock table members in access share mode`.execute();
  await waiting(2);
  await gate`commit`;
  await reading;
  await older`commit`;

  await migrating;
  expect(await sql`select from drizzle.__drizzle_migrations`).toHaveLength(migrations.length);
});

test("a database that a newer release has migrated is refused", async () => {
  const running = await createTestRuntime();
  const sql = running.db.$client;
  await sql`insert into drizzle.__drizzle_migrations (hash, created_at) select 'next', max(created_at) + 1 from drizzle.__drizzle_migrations`;

  const refusal = { code: "conflict", message: expect.stringContaining("A newer release of Melee") };
  await expect(openRuntime(running.env)).rejects.toMatchObject(refusal);
  await expect(makeBackup(running.env, { to: { path: await newArchivePath() } })).rejects.toMatchObject(
    refusal,
  );
});
