import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { submitBattle } from "#server/services/battles/submit.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { readStoredProviders } from "#server/store/providers.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { emptyTarget, newArchivePath, open } from "#tests/support/backups.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { endOfBattle, fillArena, LINE_UP, STORED_KEY, startLab, until } from "#tests/support/full-arena.ts";
import { hang, say } from "#tests/support/scripted-provider.ts";
import { surveyArena } from "#tests/support/survey.ts";

test("a backup of a running arena, restored into an empty home, gives the same arena and carries on", async () => {
  let isStuck = true;
  const lab = await startLab({ slow: (conversation) => (isStuck ? hang()(conversation) : say("Done. 6")) });
  afterwards(lab.close);
  const source = await createTestRuntime({ config: lab.config });
  const first = await startWorker(source, { concurrency: 8 });
  afterwards(first.stop);
  const { admin, member } = await fillArena(source);
  const order = { ...LINE_UP, task: "Under way.", models: ["lab/weak", "lab/slow"] };
  const running = await submitBattle(member.context, order);
  const entries = () =>
    source.db.$client`select status from trials where run_id = ${running.id} and model = 'lab/weak'`;
  await until(entries, ([weak]) => weak.status === "ended" && lab.requests.slow.length > 0);
  const before = await surveyArena(source, admin.token);

  const path = await newArchivePath();
  const backup = await runCli(["backup", path, "--json"], { variables: source.env.variables });
  expect(backup).toMatchObject({ status: 0, stderr: expect.stringContaining("holds the arena's secret") });
  expect(JSON.parse(backup.stdout)).toMatchObject({
    hasSecret: true,
    queuedTrials: 1,
    notes: [expect.any(String)],
  });
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(path))).toEqual(["arena.tar.gz"]);
  execFileSync("sh", ["-c", "tar -xzf arena.tar.gz && sha256sum --check SHA256SUMS"], { cwd: dirname(path) });

  const target = await emptyTarget();
  const restore = await runCli(["restore", path, "--json"], { variables: target.variables });
  expect(restore).toMatchObject({ status: 0 });
  expect(JSON.parse(restore.stdout)).toEqual({ ...JSON.parse(backup.stdout), notes: [] });

  const restored = await open(target);
  expect(await surveyArena(restored, admin.token)).toEqual(before);
  for (const kind of [/battles.*transcript/, /out\.bin/, /images/, /suite-trials.*files/, /days.*files/]) {
    expect(Object.keys(before)).toContainEqual(expect.stringMatching(kind));
  }
  expect(before["/boards/performance"].models).toHaveLength(2);
  expect(await readStoredProviders(restored.db, restored.secret)).toMatchObject([{ apiKey: STORED_KEY }]);
  expect(readFileSync(join(target.home, "melee.yaml"))).toEqual(
    readFileSync(join(source.env.home, "melee.yaml")),
  );
  expect(statSync(join(target.home, "agent/run.sh")).mode & 0o100).toBe(0o100);
  expect(readlinkSync(join(target.home, "agent/start"))).toBe("run.sh");

  isStuck = false;
  const callsOfWeak = lab.requests.weak.length;
  afterwards((await startWorker(restored)).stop);
  expect(await endOfBattle(restored, running.id)).toMatchObject({
    performance: [["lab/slow"], ["lab/weak"]],
  });
  expect(lab.requests.weak).toHaveLength(callsOfWeak);

  const viewer = await identifyBearer(restored, member.token);
  const next = await submitBattle({ ...restored, viewer }, order);
  const numbers = await restored.db.$client`select id, number::int from battles order by number`;
  expect(numbers.at(-1)).toEqual({ id: next.id, number: 4 });
});
