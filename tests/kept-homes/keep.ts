// `npm run keep-home -- NAME` fills a new arena with this release's code, and keeps it for every later one to open.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readEnv } from "#server/env.ts";
import { makeBackup } from "#server/services/backups/make.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { startWorker } from "#server/worker/worker.ts";
import { writeConfig } from "#tests/support/config.ts";
import { fillArena, LINE_UP, startLab } from "#tests/support/full-arena.ts";
import { surveyArena } from "#tests/support/survey.ts";
import { testVariables } from "#tests/support/variables.ts";
import { fillTheRest } from "./rest-of-arena.ts";

const [name = ""] = process.argv.slice(2);
if (!/^\w[\w.-]*$/.test(name)) {
  console.error("Name the kept home, as in: npm run keep-home -- 0002-public-service");
  process.exit(2);
}

// A suite run stores its folder, so the home's path must say nothing of whoever runs this.
const home = await mkdtemp("/tmp/melee-kept-");
const lab = await startLab();
try {
  await writeConfig(home, lab.config);
  const runtime = await openRuntime(readEnv(testVariables({ MELEE_HOME: home })));
  await keep(runtime, join(import.meta.dirname, name)).finally(runtime.close);
} finally {
  await lab.close();
  await rm(home, { recursive: true });
}

async function keep(runtime: Runtime, folder: string) {
  const worker = await startWorker(runtime);
  const filling = fillArena(runtime);
  const paths = await filling.then((filled) => fillTheRest(runtime, filled)).finally(worker.stop);
  const { admin, member } = await filling;
  const queued = await submitBattle(member.context, { task: "Still queued.", ...LINE_UP });
  const expected = {
    token: admin.token,
    queued: queued.id,
    survey: await surveyArena(runtime, admin.token, paths),
  };

  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "expected.json.gz"), gzipSync(JSON.stringify(expected, null, 1)));
  await makeBackup(runtime.env, { to: { path: join(folder, "backup.tar.gz"), replace: true } });
  console.log(`Kept in ${folder}. Tables with no row: ${(await emptyTables(runtime)).join(", ") || "none"}.`);
}

async function emptyTables({ db: { $client: sql } }: Runtime) {
  const tables = await sql`select tablename from pg_tables where schemaname = current_schema() order by 1`;
  const rows = await Promise.all(tables.map(({ tablename }) => sql`select from ${sql(tablename)} limit 1`));
  return tables.flatMap(({ tablename }, index) => (rows[index].length === 0 ? tablename : []));
}
