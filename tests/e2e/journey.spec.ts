import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { entryOn, inOrder, pick, rowsOf, statusOn, tabOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import {
  call,
  fairJudge,
  type ScriptedProvider,
  say,
  startScriptedProvider,
  steps,
} from "#tests/support/scripted-provider.ts";
import { becomeAdmin, signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

const TASK = "Add up the amounts in sales.csv, and write the total to total.txt.";
const SALES = { name: "sales.csv", mimeType: "text/csv", buffer: Buffer.from("amount\n10.5\n20.25\n") };
const QUALITIES: Record<string, number> = { "30.75": 9, "31": 7 };

const watched = Promise.withResolvers<void>();

/** Runs its command, and holds its answer back until the test has seen the battle running. */
const adder = (print: string) =>
  steps(
    {
      text: "Adding them up.",
      ...call("exec", { command: `node -e '${print}' | tee total.txt`.replace("SUM", SUM) }),
    },
    async () => {
      await watched.promise;
      return { ...say("The total is in total.txt."), usage: { input: 1000, output: 1000 } };
    },
  );
const SUM = 'fs.readFileSync("sales.csv", "utf8").split("\\n").reduce((sum, line) => sum + (+line || 0), 0)';

let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  provider = await startScriptedProvider({
    exact: adder("console.log(SUM)"),
    rounder: adder("console.log(Math.round(SUM))"),
    guesser: adder("console.log(42)"),
    judge: fairJudge({
      categories: ["analysis"],
      command: ({ path }) => `cat ${path}/total.txt`,
      quality: (_, output) => QUALITIES[output.trim()] ?? 2,
    }),
  });
  site = await startSite({ config: provider.config({ exact: { input: 30, output: 150 } }) });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
});
test.describe.configure({ mode: "serial" });

async function fillIn(page: Page) {
  await page.goto(`${site.url}/battles/new`);
  await page.getByRole("textbox", { name: "Task" }).fill(TASK);
  await page.getByLabel("Files to attach").setInputFiles(SALES);
  await pick(page, "Models", "exact", "rounder", "guesser");
  await pick(page, "Judge", "judge");
}

test("a member goes from signing up to both boards, and a visitor can read it all", async ({
  page,
  browser,
}) => {
  const visitor = await browser.newPage();
  await visitor.goto(site.url);
  await expect(rowsOf(visitor, "Performance")).toHaveCount(0);

  await signUp(page, site, "member@example.com");
  await fillIn(page);
  await page.getByRole("button", { name: "Start the battle" }).click();
  await expect(statusOn(page)).toHaveText("Running");
  await expect(entryOn(page, "guesser")).toContainText("console.log(42)");
  watched.resolve();
  await expect(statusOn(page)).toHaveText("Judged");
  const address = page.url();

  await entryOn(page, "exact").getByRole("link", { name: "Conversation" }).click();
  await expect(page.getByRole("listitem", { name: "Step 1" })).toContainText(/Adding them up.*30\.75/s);
  await tabOn(page, "Overview").click();
  await entryOn(page, "exact").getByRole("link", { name: "1 file" }).click();
  await page
    .getByRole("navigation", { name: "Files", exact: true })
    .getByRole("link", { name: "total.txt" })
    .click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(await readFile(await download.path(), "utf8")).toBe("30.75\n");

  await expect(rowsOf(visitor, "Performance")).toHaveText(inOrder("lab/exact", "lab/rounder", "lab/guesser"));
  await expect(rowsOf(visitor, "Cost-effectiveness")).toHaveText(
    inOrder("lab/rounder", "lab/exact", "lab/guesser"),
  );
  await visitor.goto(address);
  await expect(entryOn(visitor, "exact")).toContainText("The total is in total.txt.");

  await fillIn(visitor);
  await expect(visitor.getByRole("link", { name: "Sign in to start it" })).toBeVisible();
  const data = { task: TASK, models: ["lab/exact", "lab/rounder"], judge: "lab/judge" };
  expect((await visitor.request.post(`${site.url}/api/v1/battles`, { data })).status()).toBe(401);
  await visitor.close();
});

test("a private battle is a 404 to everyone else, on its page and on every route", async ({
  page,
  browser,
}) => {
  await signUp(page, site, "owner@example.com");
  await fillIn(page);
  await page.getByRole("textbox", { name: "Task" }).fill(`Confidential. ${TASK}`);
  await page.getByLabel("Keep it private").check();
  await page.getByRole("button", { name: "Start the battle" }).click();
  await expect(statusOn(page)).toHaveText("Judged");

  const id = new URL(page.url()).pathname.split("/")[2];
  const rest = [
    "",
    "/events",
    "/judge/transcript",
    "/entries/A/transcript",
    "/entries/A/files/total.txt",
    "/files/sales.csv",
  ];
  const paths = [
    `/battles/${id}`,
    `/api/trpc/battles.get?input=${encodeURIComponent(JSON.stringify({ id }))}`,
    ...rest.map((path) => `/api/v1/battles/${id}${path}`),
  ];
  const statuses = ({ request }: Page) =>
    Promise.all(paths.map(async (path) => (await request.get(site.url + path)).status()));
  expect(await statuses(page)).toEqual(paths.map(() => 200));

  const other = await browser.newPage();
  expect(await statuses(other)).toEqual(paths.map(() => 404));
  await signUp(other, site, "other@example.com");
  expect(await statuses(other)).toEqual(paths.map(() => 404));
  for (const path of [
    "/battles",
    "/models/lab/exact",
    "/compare?a=lab/exact&b=lab/rounder",
    "/api/v1/export/battles.jsonl",
  ]) {
    const response = await other.request.get(site.url + path);
    expect(response.status()).toBe(200);
    expect(await response.text()).not.toMatch(new RegExp(`${id}|Confidential`));
  }
  await other.close();
});

test("a bake-off goes from its form to a report that anyone can read", async ({ page, browser }) => {
  await signUp(page, site, "baker@example.com");
  await page.goto(`${site.url}/bakeoffs`);
  await page.getByRole("link", { name: "New bake-off" }).click();
  await pick(page, "Models", "exact", "guesser");
  await pick(page, "Judge", "judge");
  await page.getByRole("button", { name: "Start the bake-off" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("There are no tasks.");

  await page
    .getByLabel("Files to attach")
    .setInputFiles([SALES, { ...SALES, name: "task.md", buffer: Buffer.from(TASK) }]);
  await page.getByRole("textbox", { name: "Tasks" }).fill("Add up a file that is missing.");
  await expect(page.getByText(/enough for about/)).toBeVisible();
  await expectUsable(page);
  await page.getByRole("button", { name: "Start the bake-off" }).click();
  await expect(page.getByText("Finished")).toBeVisible({ timeout: 60_000 });

  const visitor = await (await browser.newContext()).newPage();
  await visitor.goto(page.url());
  await expect(visitor.getByText(/After 2 battles, lab\/exact is the likeliest/)).toBeVisible();
  await expect(visitor.getByRole("region", { name: "Report" }).getByRole("row").nth(1)).toContainText(
    "1 of 2",
  );
  await expectUsable(visitor);
  await visitor.context().close();
});

test("an admin seeds the boards from the set-up page", async ({ page }) => {
  await becomeAdmin(page, site);
  await page.getByRole("link", { name: "Seed the boards" }).click();
  await page.getByRole("textbox", { name: "Tasks" }).fill("Say the total.");
  await pick(page, "Judges", "judge");
  await expectUsable(page);
  await page.getByRole("button", { name: "Start seeding" }).click();
  await expect(page.getByText("Finished")).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole("row", { name: /Say the total/ })).toContainText("Judged");
});
