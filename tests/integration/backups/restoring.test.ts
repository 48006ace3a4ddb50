import { createWriteStream, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import type { BackupHeader } from "#lib/contracts/backup.ts";
import type { Env } from "#server/env.ts";
import { checkBackup, openBackup } from "#server/services/backups/check.ts";
import { makeBackup } from "#server/services/backups/make.ts";
import { restoreBackup } from "#server/services/backups/restore.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { contentOf, type Item } from "#server/store/backup/layout.ts";
import { writeArchive } from "#server/store/backup/write-archive.ts";
import { readConfig } from "#server/store/config.ts";
import { contentsOf, emptyTarget, newArchivePath } from "#tests/support/backups.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";

let source: Runtime;
let whole: string;
let header: BackupHeader;
/** Every refusal must leave it as it is. */
let target: Env;

beforeAll(async () => {
  [source, whole, target] = await Promise.all([
    createTestRuntime({ config: "limits: { steps: 7 }\n" }),
    newArchivePath(),
    emptyTarget(),
  ]);
  await source.db.$client`insert into members (email) values ('ada@example.com')`;
  await source.blobs.put(Buffer.from("a stored file"));
  await makeBackup(source.env, { to: { path: whole } });
  const archive = await openBackup(source.env, whole, {});
  header = archive.header;
  await archive.close();
});

/** An archive whose checksums are right, whatever it holds. */
async function archiveOf(items: Item[], changes: object = {}) {
  const path = await newArchivePath();
  await writeArchive((chunks) => pipeline(chunks, createWriteStream(path)), { ...header, ...changes }, items);
  return path;
}

async function fileOf(bytes: Uint8Array | string) {
  const path = await newArchivePath();
  writeFileSync(path, bytes);
  return path;
}

const edited = (from: string, to: string) =>
  fileOf(
    gzipSync(Buffer.from(gunzipSync(readFileSync(whole)).toString("latin1").replace(from, to), "latin1")),
  );
const file = (path: string, text = "x", mode = 0o644): Item => ({
  kind: "file",
  path,
  mode,
  ...contentOf(Buffer.from(text)),
});
const folder = (path: string): Item => ({ kind: "folder", path, mode: 0o755 });
const link = (path: string, to: string): Item => ({ kind: "link", path, target: to });
const rows = (table: string, text: string): Item => ({
  kind: "rows",
  table,
  part: 1,
  ...contentOf(Buffer.from(text)),
});

const ID = crypto.randomUUID();
const NOT_ALLOWED = "which no backup may";

test.each([
  ["a missing file", newArchivePath, "cannot be read"],
  ["an empty file", () => fileOf(""), "is not an archive that"],
  [
    "another program's file",
    () => fileOf(gzipSync("-- PostgreSQL database dump\n".repeat(99))),
    "is not an archive that",
  ],
  ["a cut archive", () => fileOf(readFileSync(whole).subarray(0, -5)), "cut short"],
  [
    "an archive that is cut in its first entry",
    () => fileOf(readFileSync(whole).subarray(0, 40)),
    "cut short",
  ],
  ["an archive that was compressed again", () => fileOf(gzipSync(readFileSync(whole))), "undo that"],
  ["a changed row", () => edited("ada@", "eve@"), "do not match its SHA256SUMS"],
  ["a changed file", () => edited("a stored file", "another file!"), "does not match its name"],
  ["a later format", () => archiveOf([], { version: 2, tables: "other" }), "newer release"],
  ["a later schema", () => archiveOf([], { schema: header.schema + 1 }), "newer release"],
  ["a path that climbs", () => archiveOf([file("../escaped")]), NOT_ALLOWED],
  ["a path in Melee's own folders", () => archiveOf([folder("Postgres")]), NOT_ALLOWED],
  ["an absolute link", () => archiveOf([link("out", source.env.home)]), NOT_ALLOWED],
  ["a link that climbs", () => archiveOf([folder("a"), link("a/out", "../..")]), NOT_ALLOWED],
  ["a link that climbs from a link", () => archiveOf([folder("a"), link("out", "a/b/../..")]), NOT_ALLOWED],
  ["a file under a link", () => archiveOf([folder("a"), link("b", "a"), file("b/c")]), NOT_ALLOWED],
  ["a link in place of melee.yaml", () => archiveOf([link("melee.yaml", "a")]), NOT_ALLOWED],
  ["rows of an unlisted table", () => archiveOf([rows("pg_authid", "x\n")]), NOT_ALLOWED],
  ["a file over a link", () => archiveOf([file("a"), link("b", "a"), file("b")]), "already exists"],
  [
    "a row that does not fit",
    () => archiveOf([file("a"), rows("runs", "not\ta row\n")]),
    "is damaged: invalid input",
  ],
  [
    "a row that refers to nothing",
    () => archiveOf([rows("reveals", `${ID}\t${ID}\n`)]),
    "violates foreign key",
  ],
  [
    "SQL for a column",
    () =>
      archiveOf([], {
        tables: header.tables.map(({ name }) => ({ name, columns: ["id) from program 'true' --"] })),
      }),
    "other columns",
  ],
])("%s is refused, and the target stays empty", async (_, make, message) => {
  await expect(restoreBackup(target, { path: await make() })).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringContaining(message),
  });
  expect(await contentsOf(target)).toEqual([]);
});

test("an archive that is cut anywhere, or has any bit of its data changed, fails the check", async () => {
  const bytes = readFileSync(whole);
  const tar = gunzipSync(bytes);
  // gzip's own header has a time and flags that mean nothing to us.
  const place = fc.integer({ min: 10, max: bytes.length - 1 });
  // In a run of zeros, a changed byte can be another way to say the same.
  function differs(zipped: Uint8Array) {
    try {
      return !gunzipSync(zipped).equals(tar);
    } catch {
      return true;
    }
  }
  const flipped = place
    .map((at) => bytes.map((byte, index) => (index === at ? ~byte : byte)))
    .filter(differs);
  const cut = place.map((at) => bytes.subarray(0, at));
  const cutAndPacked = fc.nat(tar.lastIndexOf("\n")).map((at) => gzipSync(tar.subarray(0, at - (at % 512))));
  const path = await newArchivePath();
  const isRefused = fc.asyncProperty(fc.oneof(flipped, cut, cutAndPacked), async (damaged) => {
    writeFileSync(path, damaged);
    await expect(checkBackup(target, path)).rejects.toMatchObject({ code: "bad_input" });
  });
  await fc.assert(isRefused, { seed: 1, numRuns: 100 });
});

test("an archive that has lost its gzip, or was zipped anew, is as good as the original", async () => {
  const tar = gunzipSync(readFileSync(whole));
  const original = await checkBackup(target, whole);
  for (const bytes of [tar, gzipSync(tar, { level: 9 })])
    expect(await checkBackup(target, await fileOf(bytes))).toEqual(original);
});

test("`restore --check` verifies an archive, and needs no home", async () => {
  const [good, bad] = await Promise.all(
    [whole, await edited("ada@", "eve@")].map((path) => runCli(["restore", "--check", path])),
  );
  expect(good).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/whole: \d rows? and 1 stored file/),
  });
  expect(bad).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("is damaged") });
});

test("a home or a database that is not empty is refused, and untouched", async () => {
  const { home, databaseUrl } = source.env;
  await expect(restoreBackup({ ...target, home }, { path: whole })).rejects.toThrow(
    'is not empty: it holds "blobs"',
  );
  await expect(restoreBackup({ ...target, databaseUrl }, { path: whole })).rejects.toThrow(
    "database is not empty",
  );
  expect(await contentsOf(target)).toEqual([]);
  expect(await source.db.$client`select from members`).toHaveLength(1);
});

test("other commands stay out of a restore, and one that is stopped is undone", async () => {
  const stopped = new AbortController();
  const intruders: Promise<unknown>[] = [];
  function onStage(doing: string) {
    if (!doing.includes("migrating")) return;
    intruders.push(
      ...[openRuntime(target), restoreBackup(target, { path: whole })].map((command) =>
        command.catch(String),
      ),
    );
    stopped.abort();
  }
  await expect(restoreBackup(target, { path: whole }, { signal: stopped.signal, onStage })).rejects.toThrow(
    "Stopped. Nothing was restored.",
  );
  expect(await Promise.all(intruders)).toEqual(Array(2).fill(expect.stringContaining("is under way")));
  expect(await contentsOf(target)).toEqual([]);
});

test("the home's own melee.yaml stays, with the backup's beside it", async () => {
  const env = await emptyTarget({}, "limits: { steps: 9 }\n");
  const { notes } = await restoreBackup(env, { path: whole });
  const aside = join(
    env.home,
    String(readdirSync(env.home).find((name) => name.startsWith("melee.backup-"))),
  );

  expect((await readConfig(env.home)).limits.steps).toBe(9);
  expect(readFileSync(aside, "utf8")).toBe("limits: { steps: 7 }\n");
  expect(notes).toEqual([expect.stringContaining(aside)]);
});

test("a restored melee.yaml never names the old arena's bucket, and no restored file is writable by others", async () => {
  const settings = "# Ours.\nlimits: { steps: 7 }\nstorage: { bucket: old-arena }\n";
  const env = await emptyTarget({ MELEE_SECRET: source.secret });
  const { notes } = await restoreBackup(env, {
    path: await archiveOf([file("melee.yaml", settings), file("tool", "", 0o6777)]),
  });

  expect(readFileSync(join(env.home, "melee.yaml"), "utf8")).toBe("# Ours.\nlimits: { steps: 7 }\n");
  expect(notes).toEqual([expect.stringContaining("has lost its `storage`")]);
  expect(statSync(join(env.home, "tool")).mode & 0o7777).toBe(0o755);
});
