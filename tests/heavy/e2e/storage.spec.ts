import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { sql } from "drizzle-orm";
import { readEnv } from "#server/env.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { OPERATOR } from "#server/services/context.ts";
import { readSentTasks } from "#server/services/economy/read-tasks.ts";
import { startEconomy } from "#server/services/economy/start.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { getRun } from "#server/services/suites/get.ts";
import { startRun } from "#server/services/suites/start.ts";
import { blobsFolder } from "#server/store/blobs.ts";
import { afterwards, cleanUpFile } from "#tests/support/afterwards.ts";
import { statusOn, tabOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { writeConfig } from "#tests/support/config.ts";
import { readingJudge, taskLines, works } from "#tests/support/economy.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { call, fairJudge, say, startScriptedProvider, steps } from "#tests/support/scripted-provider.ts";
import { startSite } from "#tests/support/site.ts";
import { smallDisk } from "#tests/support/small-disk.ts";
import { wordScenario, wordWriter, writeSuite } from "#tests/support/suites.ts";
import { testVariables } from "#tests/support/variables.ts";

test.afterAll(cleanUpFile);

test("pages say that the disk is full while it is, and what retention has removed", async ({ page }) => {
  const disk = await smallDisk(70);
  const released = Promise.withResolvers<void>();
  const asked = Promise.withResolvers<void>();
  const battleJudge = fairJudge({ quality: ({ answer }) => (answer.includes("out.txt") ? 8 : 3) });
  const provider = await startScriptedProvider({
    judge: battleJudge,
    marker: readingJudge,
    good: steps(call("write", { path: "out.txt", content: "The total is 42." }), async () => {
      asked.resolve();
      await released.promise;
      return say("The total is in out.txt.");
    }),
    poor: say("I could not find it."),
    writer: wordWriter(),
    worker: works("4 4 4 4"),
  });
  afterwards(provider.close);
  // A server stores a file as it starts, so its home is made first.
  const home = await mkdtemp(join(tmpdir(), "melee-site-"));
  afterwards(() => rm(home, { recursive: true, force: true, maxRetries: 3 }));
  await symlink(disk.path, blobsFolder(home));
  const suites = { fruit: { path: await writeSuite(join(home, "suite"), { apple: wordScenario("apple") }) } };
  await writeConfig(home, {
    ...provider.config(),
    suites,
    retention: { filesDays: 30, conversationsDays: 30 },
  });
  const site = await startSite({ variables: { MELEE_HOME: home } });
  afterwards(site.stop);
  const runtime = await openRuntime(readEnv(testVariables(site.variables)));
  afterwards(runtime.close);
  const operator = { ...runtime, viewer: OPERATOR };

  const files = [{ path: "sales.csv", content: Buffer.from("total\n42\n") }];
  const battle = await submitBattle(operator, {
    task: "Add up the sales.",
    models: ["lab/good", "lab/poor"],
    judge: "lab/judge",
    files,
  });
  const run = await startRun(operator, { suite: "fruit", model: "lab/writer", trials: 1 });
  const tasks = await readSentTasks(operator, {
    files: [{ path: "tasks.jsonl", content: Buffer.from(taskLines(1)) }],
  });
  const game = await startEconomy(operator, { models: ["lab/worker"], judge: "lab/marker" }, tasks);
  await asked.promise;
  await disk.fill();
  released.resolve();

  await page.goto(`${site.url}/battles/${battle.id}`);
  await expect(page.getByRole("alert").filter({ hasText: "The disk is full." })).toBeVisible();
  await expect(page.getByText("Finished work is waiting to be stored.")).toBeVisible();
  await expectUsable(page);
  await disk.free();
  await expect(statusOn(page)).toHaveText("Judged");
  await expect(page.getByText("Finished work is waiting to be stored.")).toBeHidden();

  const open = sql`select id from trials where status <> 'ended'`;
  await expect.poll(async () => (await runtime.db.execute(open)).length).toBe(0);
  for (const table of ["battles", "suite_runs", "trials"]) {
    await runtime.db.execute(
      sql`update ${sql.identifier(table)} set ended_at = ended_at - interval '31 days'`,
    );
  }
  expect((await site.run(["prune"])).stdout).toMatch(/Files of +1 +1 +1\nConversations of +1 +1 +1\n/);

  const gone = (part: string) => page.getByRole("heading", { name: `The ${part} are no longer kept` });
  await page.reload();
  await expect(
    page.getByText(/Its files and conversations were removed on .* retention limits/),
  ).toBeVisible();
  await expect(page.getByText("The total is in out.txt.").first()).toBeVisible();
  await expect(page.getByText("The disk is full.")).toBeHidden();
  await expect(page.getByRole("link", { name: "Save as scenario" })).toBeHidden();
  await expectUsable(page);
  await tabOn(page, "Conversations").click();
  await expect(gone("conversations")).toBeVisible();
  await tabOn(page, "Files").click();
  await expect(gone("files")).toBeVisible();
  await page.getByRole("link", { name: "Rematch" }).click();
  await expect(page.getByText("Attach again whatever the earlier battle needed.")).toBeVisible();

  await page.goto(`${site.url}/suites/runs/${run.id}`);
  await expect(page.getByText("Its scores and checks stay.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Transcripts" })).toBeHidden();
  if (process.env.SHOTS) await expectUsable(page);
  const [trial] = (await getRun(operator, run)).scenarios[0].trials;
  await page.goto(`${site.url}/suites/trials/${trial.id}`);
  await expect(gone("conversations")).toBeVisible();
  if (process.env.SHOTS) await expectUsable(page);
  await page.goto(`${site.url}/economy/${game.id}/agents/1/days/1?tab=files`);
  await expect(gone("files")).toBeVisible();
  if (process.env.SHOTS) await expectUsable(page);
});
