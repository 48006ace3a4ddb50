import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readMigrations } from "#db/migrate.ts";
import { readEnv } from "#server/env.ts";
import { openBackup } from "#server/services/backups/check.ts";
import { restoreBackup } from "#server/services/backups/restore.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { deleteProvider, readStoredProviders } from "#server/store/providers.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { emptyTarget, KEPT_HOMES, open } from "#tests/support/backups.ts";
import { endOfBattle, LINE_UP, STORED_KEY, startLab } from "#tests/support/full-arena.ts";
import { ask } from "#tests/support/survey.ts";
import { testVariables } from "#tests/support/variables.ts";

const NAMES = readdirSync(KEPT_HOMES, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);

/** The last digits of a fit may differ between machines. */
const loosely = (_key: string, value: unknown) =>
  typeof value === "number" && !Number.isInteger(value) ? expect.closeTo(value, 8) : value;

test.each(NAMES)("the kept home %s shows all that its own release showed, and runs battles", async (name) => {
  const expected = gunzipSync(readFileSync(join(KEPT_HOMES, name, "expected.json.gz")));
  const { token, queued, survey } = JSON.parse(String(expected), loosely);
  const env = await emptyTarget();
  await restoreBackup(env, { path: join(KEPT_HOMES, name, "backup.tar.gz") });

  // Its providers name a port that its own scripted models had, and that may be anybody's now.
  const lab = await startLab();
  afterwards(lab.close);
  const settings = join(env.home, "melee.yaml");
  writeFileSync(settings, readFileSync(settings, "utf8").replace(/http:\S+/, lab.baseUrl));
  const runtime = await open(env);
  expect(await readStoredProviders(runtime.db, runtime.secret)).toMatchObject([{ apiKey: STORED_KEY }]);
  await deleteProvider(runtime.db, "stored");

  for (const [path, shown] of Object.entries(survey))
    expect(await ask(runtime, token, path), path).toMatchObject(shown);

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
