import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { obtain } from "#scripts/programs/obtain.js";
import { postgresProgram, recordedMajor } from "#scripts/programs/postgres.js";
import type { Env } from "#server/env.ts";
import { makeBackup } from "#server/services/backups/make.ts";
import { restoreBackup } from "#server/services/backups/restore.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { readConfig } from "#server/store/config.ts";
import { openBlobs } from "#server/store/open-blobs.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { contentsOf, emptyTarget, newArchivePath } from "#tests/support/backups.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { fillArena, startLab } from "#tests/support/full-arena.ts";
import { startSeaweed } from "#tests/support/seaweed.ts";
import { type Survey, surveyArena } from "#tests/support/survey.ts";

let source: Runtime;
let settings: object;
let token: string;
let shown: Survey;

beforeAll(async () => {
  const lab = await startLab();
  afterwards(lab.close);
  settings = lab.config;
  source = await createTestRuntime({ config: settings });
  const worker = await startWorker(source);
  token = (await fillArena(source).finally(worker.stop)).admin.token;
  shown = await surveyArena(source, token);
  await source.blobs.put(Buffer.alloc(20 * 2 ** 20, "too large for one part"));
});

async function move(from: Env, to: Env, ...flags: string[]) {
  const path = await newArchivePath();
  expect(await runCli(["backup", path], from)).toMatchObject({ status: 0 });
  const restore = await runCli(["restore", path, ...flags], to);
  expect(restore).toMatchObject({ status: 0 });

  const runtime = await openRuntime(to);
  expect(await surveyArena(runtime, token).finally(runtime.close)).toEqual(shown);
  return restore;
}

const filesOf = async (env: Env) =>
  (await Array.fromAsync(openBlobs(env, await readConfig(env.home)).list()))
    .map(({ sha256 }) => sha256)
    .sort();

test("an arena moves from an external Postgres to an embedded 15, to 18, back to 15, and out again", async ({
  skip,
}) => {
  /** A new home gets the newest Postgres that it can find, so each version has a cache of its own. */
  async function embedded(major: number) {
    const env = await emptyTarget({
      DATABASE_URL: undefined,
      MELEE_CACHE: join(source.env.cache, `with-postgres-${major}`),
    });
    await obtain(postgresProgram(major), env);
    skip(postgresProgram().find(env)?.major !== major, `This machine has a Postgres newer than ${major}.`);
    return env;
  }
  const homes = [await embedded(15), await embedded(18), await embedded(15), await emptyTarget()];
  for (const [index, home] of homes.entries()) await move(homes[index - 1] ?? source.env, home);
  expect(homes.map(({ home }) => recordedMajor(home))).toEqual([15, 18, 15, undefined]);
});

test("files move to a bucket and back, and a bucket that is in use is shared only on request", async () => {
  const s3 = await startSeaweed();
  const { storage, variables } = await s3.createBucket();
  const onBucket = () => emptyTarget(variables, { ...settings, storage });
  const files = await filesOf(source.env);
  const path = await newArchivePath();
  await makeBackup(source.env, { to: { path } });

  const inBucket = await onBucket();
  const stopped = new AbortController();
  const onStage = (doing: string) => doing.includes("migrating") && stopped.abort();
  await expect(restoreBackup(inBucket, { path }, { signal: stopped.signal, onStage })).rejects.toThrow(
    "Stopped",
  );
  expect([await filesOf(inBucket), await contentsOf(inBucket)]).toEqual([[], ["melee.yaml"]]);

  await move(source.env, inBucket);
  expect(await filesOf(inBucket)).toEqual(files);
  expect(existsSync(join(inBucket.home, "blobs"))).toBe(false);

  const local = await emptyTarget();
  expect((await move(inBucket, local)).stderr).toContain("has lost its `storage`");
  expect(readFileSync(join(local.home, "melee.yaml"), "utf8")).not.toContain(storage.prefix);
  expect(await filesOf(local)).toEqual(files);

  const heir = await onBucket();
  expect(await runCli(["restore", path], heir)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--reuse-storage"),
  });
  await move(inBucket, heir, "--reuse-storage");
});
