import { expect, type Page } from "@playwright/test";
import { pick, tabOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { startCli } from "#tests/support/cli.ts";
import {
  balancesOf,
  dayOf,
  decide,
  learns,
  NOTE,
  plays,
  readingJudge,
  report,
  taskLines,
  works,
} from "#tests/support/economy.ts";
import { expectUsable } from "#tests/support/pages.ts";
import {
  hang,
  type Script,
  type ScriptedProvider,
  startScriptedProvider,
} from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

/** The first two attempts at the thriver's third day hang in mid-task: one is paused, and one killed. */
const hangs = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
const toHang = [...hangs];

const thriver: Script = (conversation) => {
  const day = dayOf(conversation);
  const hung = day === 3 && conversation.step === 2 && toHang.shift();
  if (!hung) return (day === 2 ? learns : works(day === 1 ? "3 3 3 3" : "4 4 3 3"))(conversation);
  hung.resolve();
  return hang()(conversation);
};

/** It hands in nothing, and each day's second reply costs it $4. */
const spender = plays(decide("work"), { ...report("4 4 4 4"), usage: { input: 2_000_000, output: 0 } });

let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  provider = await startScriptedProvider({
    thriver,
    plodder: works("2 3 2 2"),
    spender,
    judge: readingJudge,
  });
  const { providers, models } = provider.config();
  const labelled = Object.entries(models).map(([id, model]) => [id, { ...model, scripted: true }]);
  const limits = { memberDailyUsd: 50 };
  site = await startSite({ config: { providers, models: Object.fromEntries(labelled), limits } });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
});

const rowOn = (page: Page, name: string) =>
  page
    .getByRole("region", { name: "Board" })
    .getByRole("row")
    .filter({ hasText: `lab/${name}` });
const tasksFile = (text: string) => ({
  name: "tasks.jsonl",
  mimeType: "text/plain",
  buffer: Buffer.from(text),
});

test("three agents play five days through a pause and a kill, and every balance is exact", async ({
  page,
}) => {
  await signUp(page, site, "ada@example.com");
  await page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name: "Economy" }).click();
  await expect(page.getByText("No games yet")).toBeVisible();
  await page.getByRole("link", { name: "New game" }).click();
  await pick(page, "Models", "thriver", "plodder", "spender");
  await pick(page, "Judge", "judge");
  await page.getByLabel("Tasks", { exact: true }).selectOption("files");
  await page
    .getByLabel("Files to attach")
    .setInputFiles(tasksFile(taskLines(6, (day) => (day === 6 ? { hourly_wage: -1 } : {}))));
  await page.getByLabel("Days", { exact: true }).fill("5");
  await page.getByRole("button", { name: "Start the game" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    'tasks.jsonl line 6: "hourly_wage" is -1',
  );
  await expectUsable(page);
  await page.getByRole("button", { name: "Remove tasks.jsonl" }).click();
  await page.getByLabel("Files to attach").setInputFiles(tasksFile(taskLines(6)));
  await page.getByRole("button", { name: "Start the game" }).click();
  await expect(page).toHaveURL(/economy\/(?!new)/);
  const id = page.url().split("/").at(-1) ?? "";

  await hangs[0].promise;
  await expect(rowOn(page, "thriver")).toContainText("$84.98");
  await page.getByRole("button", { name: "Pause" }).click();
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();

  // A command takes the game over and is killed. The site's worker finds it abandoned, and resumes it.
  const command = startCli(["economy", "resume", id], { variables: site.variables });
  await Promise.race([hangs[1].promise, command.ended]);
  expect(await command.stop("SIGKILL")).toMatchObject({ status: null });
  await expect(page.getByText("Finished", { exact: true })).toBeVisible({ timeout: 120_000 });

  const cells = (name: string) => rowOn(page, name).getByRole("cell");
  const anyPace = /./;
  await expect(cells("thriver")).toHaveText([
    "thriving",
    "$1,194.96",
    "5",
    "$1,185.00",
    "28.2K×",
    "0.881",
    "28.2K×",
    "80%",
    "100%",
    anyPace,
  ]);
  await expect(cells("plodder")).toHaveText([
    "struggling",
    "$9.96",
    "5",
    "$0.00",
    "-1×",
    "0.575",
    "0×",
    "100%",
    "100%",
    "$0.00",
  ]);
  await expect(cells("spender")).toHaveText([
    "bankrupt",
    "-$2.02",
    "2",
    "$0.00",
    "-1×",
    "–",
    "0×",
    "100%",
    "0%",
    "$0.00",
  ]);
  await expect(page.getByRole("img", { name: /lab\/thriver has \$1,194.96 on day 5/ })).toBeVisible();

  const last = [];
  for (const seat of [1, 2, 3]) {
    const { lines } = await (
      await page.request.get(`${site.url}/api/v1/economies/${id}/agents/${seat}/ledger`)
    ).json();
    const { stated, summed } = balancesOf(lines);
    expect(stated).toEqual(summed);
    last.push(lines.at(-1).balance);
  }
  expect(last).toEqual(["1194.958000000000", "9.955000000000", "-2.021000000000"]);
  await expectUsable(page);

  await page.getByRole("link", { name: "What they learned (1)" }).click();
  await expect(page.getByText(NOTE)).toBeVisible();
  await page.goBack();
  await page.getByRole("link", { name: "Day 3 of lab/thriver" }).click();
  await expect(page.getByText("0.925 × $300.00 = $277.50")).toBeVisible();
  await expect(page.getByText("Refund of a lost attempt")).toHaveCount(2);
  await expectUsable(page);
  await page.getByRole("link", { name: "report.md" }).click();
  await expect(page.getByText("levels 4 4 3 3", { exact: true })).toBeVisible();
  await tabOn(page, "Conversation").click();
  await expect(page.getByText("Your work is handed in.")).toBeVisible();
  await tabOn(page, "Judging").click();
  await expect(page.getByText("The grade is accepted.")).toBeVisible();

  await page.goto(`${site.url}/economy`);
  await expect(page.getByRole("list", { name: "Games" })).toContainText("3 models over 5 days");
  await expectUsable(page);
});
