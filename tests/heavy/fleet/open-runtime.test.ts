import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connectDatabase } from "#db/client.ts";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { SHARED_QUEUE } from "#server/store/queue.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startCli } from "#tests/support/cli.ts";
import { createTestDatabase, createTestFolder } from "#tests/support/database.ts";
import { freePort } from "#tests/support/ports.ts";
import { testVariables } from "#tests/support/variables.ts";

async function open(variables) {
  const runtime = await openRuntime(readEnv(testVariables(variables)));
  afterwards(runtime.close);
  return runtime;
}

/** Another process that holds the home until it is killed. */
async function holdElsewhere(home) {
  const script = `
    const { openRuntime } = await import("#server/services/open-runtime.ts");
    await openRuntime();
    console.log("holding");`;
  const holder = startCli([], {
    command: [process.execPath, "--input-type=module", "--eval", `${script} setInterval(() => {}, 1000);`],
    variables: { MELEE_HOME: home },
  });
  afterwards(() => holder.stop("SIGKILL"));
  await holder.waitFor(/holding/);
  return holder;
}

const pidFile = (home) => join(home, "postgres/data/postmaster.pid");
const serverPid = (home) => Number.parseInt(readFileSync(pidFile(home), "utf8"), 10);

test("commands that start at once share one private server, which the last to leave stops", async () => {
  const home = await createTestFolder();
  const [first, ...others] = await Promise.all([1, 2, 3, 4].map(() => open({ MELEE_HOME: home })));
  const sql = first.db.$client;

  await Promise.all(others.map((runtime) => runtime.close()));
  expect(await sql`show listen_addresses`).toMatchObject([{ listen_addresses: "" }]);
  expect(await sql`select lower('ÉΩ'), length('😀')`).toMatchObject([{ lower: "éω", length: 1 }]);
  expect(statSync(join(home, "postgres/sockets")).mode & 0o777).toBe(0o700);

  await first.close();
  expect(existsSync(pidFile(home))).toBe(false);
});

test("a long home with spaces and commas serves both drivers, whatever the PG variables say", async () => {
  const home = join(await createTestFolder(), `my 'arena', é: 100% ${"deep".repeat(30)}`);
  const runtime = await open({ MELEE_HOME: home, PGPORT: "1", PGDATA: "/nowhere" });

  expect(await runtime.db.$client`select from battles`).toHaveLength(0);
  expect(await runtime.queue.take(SHARED_QUEUE, 1)).toEqual([]);
});

test("a server left by a killed command is adopted, and then stopped", async () => {
  const home = await createTestFolder();
  const holder = await holdElsewhere(home);
  const left = serverPid(home);
  await holder.stop("SIGKILL");

  const runtime = await open({ MELEE_HOME: home });
  expect(serverPid(home)).toBe(left);
  await runtime.close();
  expect(existsSync(pidFile(home))).toBe(false);
});

test("data survives a crash of the server, even when its process id now belongs to another program", async () => {
  const home = await createTestFolder();
  const before = await open({ MELEE_HOME: home });
  await before.db.$client`create table kept as select 42 as answer`;
  const record = readFileSync(pidFile(home), "utf8");
  process.kill(serverPid(home), "SIGKILL");
  await before.close();
  writeFileSync(pidFile(home), record.replace(/^\d+/, String(process.ppid)));

  const after = await open({ MELEE_HOME: home });
  expect(await after.db.$client`select answer from kept`).toMatchObject([{ answer: 42 }]);
});

test("a mistake in melee.yaml is refused before any database is made", async () => {
  const home = await createTestFolder();
  writeFileSync(join(home, "melee.yaml"), "limits:\n  steps: many\n");

  await expect(open({ MELEE_HOME: home })).rejects.toMatchObject({ code: "bad_input" });
  expect(existsSync(join(home, "postgres"))).toBe(false);
});

test("a home that is a file is refused by name", async () => {
  const home = join(await createTestFolder(), "file");
  writeFileSync(home, "");

  await expect(open({ MELEE_HOME: home })).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringContaining(home),
  });
});

test("DATABASE_URL is migrated once when several commands start on it together", async () => {
  const variables = { MELEE_HOME: await createTestFolder(), DATABASE_URL: await createTestDatabase() };
  const [runtime] = await Promise.all([1, 2, 3, 4].map(() => open(variables)));

  const applied = await runtime.db.$client`select hash from drizzle.__drizzle_migrations`;
  const journal = JSON.parse(readFileSync("db/migrations/meta/_journal.json", "utf8"));
  expect(applied).toHaveLength(journal.entries.length);
  expect(existsSync(join(variables.MELEE_HOME, "postgres"))).toBe(false);
});

test("a database that holds another program's tables is refused, and gets none of ours", async () => {
  const url = await createTestDatabase();
  const sql = connectDatabase(url, 1).$client;
  afterwards(() => sql.end());
  await sql`create table battles (id int)`;

  const opening = open({ MELEE_HOME: await createTestFolder(), DATABASE_URL: url });
  await expect(opening).rejects.toThrow('could not be migrated (relation "battles" already exists)');
  expect(await sql`select from pg_tables where schemaname = 'public'`).toHaveLength(1);
});

test.each([
  "postgres://melee:hunter2@127.0.0.1:PORT/arena",
  "postgres://melee:hunter@2@127.0.0.1:PORT/arena",
  "postgres://127.0.0.1:PORT/arena?user=melee&password=hunter@2",
])("an unreachable %s is named without its password", async (url) => {
  const port = await freePort();
  const variables = { MELEE_HOME: await createTestFolder(), DATABASE_URL: url.replace("PORT", String(port)) };

  const error = await open(variables).catch((refusal) => refusal);
  expect(error.message).toContain(`127.0.0.1:${port}/arena cannot be reached`);
  expect(error.message).not.toContain("hunter");
});

test("a password that breaks the address is refused without being repeated", async () => {
  const variables = {
    MELEE_HOME: await createTestFolder(),
    DATABASE_URL: "postgres://melee:hunter/2@127.0.0.1/arena",
  };

  const error = await open(variables).catch((refusal) => refusal);
  expect(error.message).toContain("%2F");
  expect(error.message).not.toContain("hunter");
});
