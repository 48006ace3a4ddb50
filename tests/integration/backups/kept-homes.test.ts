import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readMigrations } from "#db/migrate.ts";
import { readEnv } from "#server/env.ts";
import { signIn } from "#server/services/accounts/sign-in.ts";
import { openBackup } from "#server/services/backups/check.ts";
import { restoreBackup } from "#server/services/backups/restore.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { deleteProvider, readStoredProviders } from "#server/store/providers.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { emptyTarget, KEPT_HOMES, open } from "#tests/support/backups.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { endOfBattle, LINE_UP, STORED_KEY, startLab } from "#tests/support/full-arena.ts";
import { ask } from "#tests/support/survey.ts";
import { testVariables } from "#tests/support/variables.ts";

const NAMES = readdirSync(KEPT_HOMES, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);

/** The last digits of a fit may differ between machines. */
const loosely = (_key: string, value: unknown) =>
  typeof value === "number" && !Number.isInteger(value) ? expect.closeTo(value, 8) : value;

/** A restore puts them wherever today's code wants them. An upgrade finds them where their own release did. */
async function layOutFiles(archive: string, home: string) {
  const unpacked = await createTestFolder();
  execFileSync("tar", ["-xzf", archive, "-C", unpacked]);
  for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true });
  renameSync(join(unpacked, "secret"), join(home, "secret"));
  for (const name of readdirSync(join(unpacked, "home")))
    renameSync(join(unpacked, "home", name), join(home, name));
  for (const sha256 of readdirSync(join(unpacked, "files"))) {
    const folder = join(home, "blobs", sha256.slice(0, 2));
    mkdirSync(folder, { recursive: true });
    renameSync(join(unpacked, "files", sha256), join(folder, sha256));
  }
}

test.each(NAMES)("the kept home %s shows all that its own release showed, and runs battles", async (name) => {
  const expected = gunzipSync(readFileSync(join(KEPT_HOMES, name, "expected.json.gz")));
  const { token, queued, survey } = JSON.parse(String(expected), loosely);
  const env = await emptyTarget();
  const path = join(KEPT_HOMES, name, "backup.tar.gz");
  await restoreBackup(env, { path });
  await layOutFiles(path, env.home);

  // Its providers name a port that its own scripted models had, and that may be anybody's now.
  const lab = await startLab();
  afterwards(lab.close);
  const settings = join(env.home, "melee.yaml");
  writeFileSync(settings, readFileSync(settings, "utf8").replace(/http:\S+/, lab.baseUrl));
  const runtime = await open(env);
  expect(await readStoredProviders(runtime.db, runtime.secret)).toMatchObject([{ apiKey: STORED_KEY }]);
  await deleteProvider(runtime.db, "stored");

  for (const [route, shown] of Object.entries(survey))
    expect(await ask(runtime, token, route), route).toMatchObject(shown);
  const reader = { email: "reader@example.com", password: "a kept password" };
  expect(await signIn({ ...runtime, viewer: null }, reader)).toEqual(expect.any(String));

  afterwards((await startWorker(runtime)).stop);
  const viewer = await identifyBearer(runtime, token);
  const fresh = await submitBattle({ ...runtime, viewer }, { task: "A new task.", ...LINE_UP });
  for (const id of [queued, fresh.id])
    expect(await endOfBattle(runtime, id)).toMatchObject({ status: "judged", ranked: true });
  const { battles } = await ask(runtime, token, "/boards/performance");
  expect(battles).toBe(survey["/boards/performance"].battles + 2);
});

test("the newest schema has a kept home; `npm run keep-home -- NAME` makes one", async () => {
  const env = readEnv(testVariables());
  const schemas = NAMES.map(async (name) => {
    const archive = await openBackup(env, join(KEPT_HOMES, name, "backup.tar.gz"), {});
    await archive.close();
    return archive.header.schema;
  });
  expect(await Promise.all(schemas)).toContain(readMigrations(env.root).at(-1)?.folderMillis);
});
