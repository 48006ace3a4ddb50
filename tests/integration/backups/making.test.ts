import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { applyMigrations, migrateDatabase, readMigrations } from "#db/migrate.ts";
import { makeBackup } from "#server/services/backups/make.ts";
import { restoreBackup } from "#server/services/backups/restore.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { loosenBlobs, loosenPutsBefore, sweepBlobs } from "#server/store/loose-blobs.ts";
import { connectTo, emptyTarget, newArchivePath, open } from "#tests/support/backups.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { until } from "#tests/support/full-arena.ts";

let arena: Runtime;
beforeAll(async () => {
  arena = await createTestRuntime();
});

const unpacked = (path: string) => execFileSync("tar", ["-xzOf", path], { encoding: "utf8" });
const blobPath = ({ env }: Runtime, sha256: string) => join(env.home, "blobs", sha256.slice(0, 2), sha256);

test("it holds one moment, while the arena writes, deletes, sweeps and starts more processes", async () => {
  const source = await createTestRuntime();
  const sql = source.db.$client;
  const { sha256 } = await source.blobs.put(Buffer.from("Deleted during the backup."));
  await sql`insert into rules values ('kept', ${JSON.stringify({ sha256 })}::text::json)`;
  // Two parts, with a row longer than one of them.
  const details = [randomBytes((2.2 * 2 ** 20) | 0).toString("hex"), "the next part"];
  for (const detail of details)
    await sql`insert into audit_trail (action, subject, detail) values ('a', 's', ${detail})`;

  // The backup waits at its first table, with its snapshot taken.
  const path = await newArchivePath();
  const gate = await sql.reserve();
  await gate`begin`;
  await gate`lock table account_links`;
  const backup = makeBackup(source.env, { to: { path } });
  await until(
    () => sql`select from pg_locks where relation = 'account_links'::regclass and not granted`,
    ({ length }) => length,
  );
  await sql`delete from rules`;
  await sql`insert into members (email) values ('late@example.com')`;
  await source.db.transaction((tx) => loosenBlobs(tx, [sha256]));
  await sweepBlobs(source.db, source.blobs, -60);
  await migrateDatabase(source.databaseUrl, source.env.root);
  await gate`rollback`;
  gate.release();
  await backup;
  await until(
    () => sweepBlobs(source.db, source.blobs, -60).then(() => Array.fromAsync(source.blobs.list())),
    ({ length }) => !length,
  );

  const target = await emptyTarget();
  await restoreBackup(target, { path });
  const restored = connectTo(target);
  expect(await restored`select value from rules`).toEqual([{ value: { sha256 } }]);
  expect(await restored`select from members`).toHaveLength(0);
  expect((await restored`select detail from audit_trail order by id`).map(({ detail }) => detail)).toEqual(
    details,
  );
  expect(readFileSync(blobPath({ env: target }, sha256), "utf8")).toBe("Deleted during the backup.");
});

test("it does not migrate an older database, and its restore does; a table that is not Melee's is named", async () => {
  const env = await emptyTarget();
  const sql = connectTo(env);
  await sql.begin((session) => applyMigrations(session, readMigrations(env.root).slice(0, 1)));
  await sql`insert into members (email) values ('early@example.com')`;
  await sql`create table "my/notes" as select 'mine' as "a""b"`;
  const path = await newArchivePath();
  await makeBackup(env, { to: { path } });
  expect(await sql`select from drizzle.__drizzle_migrations`).toHaveLength(1);
  expect(readdirSync(env.home)).toEqual([]);

  const target = await emptyTarget();
  expect((await restoreBackup(target, { path })).notes).toEqual([
    expect.stringContaining('"my/notes" is not Melee\'s'),
  ]);
  expect(await connectTo(target)`select email, suspended_at from members`).toEqual([
    { email: "early@example.com", suspended_at: null },
  ]);
});

test("a file that no row came to name is still swept, once the arena has been restored", async () => {
  const source = await createTestRuntime();
  const { sha256 } = await source.blobs.put(Buffer.from("The upload of a refused battle."));
  await until(
    () => source.db.$client`select from blob_puts`,
    ({ length }) => length,
  );
  const path = await newArchivePath();
  await makeBackup(source.env, { to: { path } });

  const target = await emptyTarget();
  await restoreBackup(target, { path });
  const { db, blobs } = await open(target);
  expect(await Array.fromAsync(blobs.list())).toMatchObject([{ sha256 }]);
  await db.transaction((tx) => loosenPutsBefore(tx, new Date(Date.now() + 60_000)));
  await sweepBlobs(db, blobs, -60);
  expect(await Array.fromAsync(blobs.list())).toEqual([]);
});

test("the secret can be left out, and MELEE_SECRET always is; a restore says when it lacks the right one", async () => {
  const [plain, bare, given] = [await newArchivePath(), await newArchivePath(), await newArchivePath()];
  const secret = "a secret that is kept somewhere else";
  await makeBackup(arena.env, { to: { path: plain } });
  await makeBackup(arena.env, { to: { path: bare }, withoutSecret: true });
  const { notes } = await makeBackup({ ...arena.env, secret }, { to: { path: given } });

  expect(notes).toEqual([expect.stringContaining("MELEE_SECRET is not in the archive")]);
  expect(unpacked(plain)).toContain(arena.secret);
  expect(unpacked(bare) + unpacked(given)).not.toMatch(new RegExp(`${arena.secret}|${secret}`));

  async function restore(path: string, MELEE_SECRET?: string) {
    const target = await emptyTarget({ MELEE_SECRET });
    return [...(await restoreBackup(target, { path })).notes, ...readdirSync(target.home)];
  }
  expect(await Promise.all([restore(bare), restore(given, secret), restore(plain, secret)])).toEqual([
    [expect.stringContaining("Set MELEE_SECRET to it")],
    [],
    [expect.stringContaining("Unset it"), "secret"],
  ]);
});

test("it says what of the home it left out, and which files the store has lost", async () => {
  const source = await createTestRuntime();
  const { home } = source.env;
  const sha256 = "ab".repeat(32);
  await source.db.$client`insert into rules values ('lost', ${JSON.stringify({ sha256 })}::text::json)`;
  symlinkSync(arena.env.home, join(home, "outside"));
  mkdirSync(join(home, "cache"));
  writeFileSync(join(home, "cache/image"), "rebuilt at need");
  const odd = `${"é\\\n".repeat(40)}.txt`;
  writeFileSync(join(home, odd), "kept");

  const path = await newArchivePath();
  const { notes, homeEntries } = await makeBackup(
    { ...source.env, cache: join(home, "cache") },
    { to: { path } },
  );
  expect(homeEntries).toBe(1);
  expect(notes.slice(0, 2)).toEqual([
    expect.stringMatching(/"outside".*link/),
    expect.stringContaining(sha256),
  ]);
  execFileSync("sh", ["-c", "tar -xzf arena.tar.gz && sha256sum --check SHA256SUMS"], { cwd: dirname(path) });
  expect(readFileSync(join(dirname(path), "home", odd), "utf8")).toBe("kept");
});

test("one that fails or is stopped leaves nothing, and the file that it would have replaced is whole", async () => {
  const path = await newArchivePath();
  writeFileSync(path, "yesterday's");
  const to = { path, replace: true };

  const stopped = new AbortController();
  const job = {
    signal: stopped.signal,
    onStage: (doing: string) => doing.includes("files") && stopped.abort(),
  };
  await expect(makeBackup(arena.env, { to }, job)).rejects.toThrow("Stopped. No backup was made.");

  const { sha256 } = await arena.blobs.put(Buffer.from("as it was"));
  writeFileSync(blobPath(arena, sha256), "as it is!");
  await expect(makeBackup(arena.env, { to })).rejects.toThrow(`${sha256} does not match`);
  rmSync(blobPath(arena, sha256));

  const sql = arena.db.$client;
  const gate = await sql.reserve();
  await gate`begin`;
  await gate`lock table rules`;
  const cutOff = expect(makeBackup(arena.env, { to })).rejects.toMatchObject({ code: "unavailable" });
  const cut = () => sql`
    select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and wait_event_type = 'Lock' and query like 'copy%'`;
  await until(cut, ({ length }) => length);
  await cutOff;
  await gate`rollback`;
  gate.release();

  expect(readdirSync(dirname(path))).toEqual(["arena.tar.gz"]);
  expect(readFileSync(path, "utf8")).toBe("yesterday's");
});

test("it refuses a file that exists, a folder, a place in the home, and a home with no arena", async () => {
  const path = await newArchivePath();
  const backUp = (to: string, env = arena.env) => makeBackup(env, { to: { path: to } });
  await expect(backUp(dirname(path))).rejects.toThrow("is not a file");
  await expect(backUp(join(path, "deeper"))).rejects.toThrow("cannot be written");
  await expect(backUp(join(arena.env.home, "b.tar.gz"))).rejects.toThrow("is inside the home");

  const unused = await emptyTarget({ DATABASE_URL: undefined });
  await expect(backUp(path, unused)).rejects.toThrow("holds no arena");
  await expect(backUp(path, await emptyTarget())).rejects.toThrow("holds no arena");
  expect(readdirSync(unused.home)).toEqual([]);

  writeFileSync(path, "");
  await expect(backUp(path)).rejects.toThrow("exists already");
});
