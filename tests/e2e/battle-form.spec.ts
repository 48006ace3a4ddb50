import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { pick } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { sendCredentials, signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

const priced = () => ({ price: { input: 2, output: 10 } });
const MODELS = {
  ...Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`lab/filler-${index}`, priced()])),
  "lab/small": priced(),
  "lab/big": priced(),
  "lab/judge": priced(),
  "lab/dear": { price: { input: 5000, output: 5000 } },
};

let site: TestSite;
test.beforeAll(async () => {
  // With no worker nothing is ever sent to the provider.
  const providers = { lab: { api: "openai-chat" as const, baseUrl: "http://lab.invalid/v1" } };
  site = await startSite({
    args: ["--no-worker"],
    config: { providers, models: MODELS, limits: { memberDailyUsd: 3 } },
  });
});
test.afterAll(() => site.stop());

const taskOn = (page: Page) => page.getByRole("textbox", { name: "Task" });
const startOn = (page: Page) => page.getByRole("button", { name: "Start the battle" });
const alertsOn = (page: Page) => page.getByRole("main").getByRole("alert");

async function submitted(page: Page) {
  await expect(page).toHaveURL(/battles\/(?!new)/);
  const api = page.url().replace("/battles/", "/api/v1/battles/");
  return { api, battle: await (await page.request.get(api)).json() };
}

test("a draft and its folder last through a reload and a sign-up, and go once submitted", async ({
  page,
}, info) => {
  const folder = info.outputPath("data");
  await mkdir(join(folder, ".git"), { recursive: true });
  await writeFile(join(folder, "报告 (1).csv"), "a,b\n1,2\n");
  await writeFile(join(folder, ".git/HEAD"), "ref");

  await page.goto(`${site.url}/battles/new`);
  await taskOn(page).fill("Sum the columns.");
  await page.getByLabel("Folder to attach").setInputFiles(folder);
  await expect(page.getByText("Left out of the folder: .git.")).toBeVisible();
  await pick(page, "Models", "small", "BIG");
  await pick(page, "Judge", "judge");
  await page.getByLabel("Minutes per entry").fill("20");
  await page.getByLabel("Keep it private").check();
  await expect(page.getByText("Only you and this arena's admins")).toBeVisible();
  await expect(page.getByText("Your draft is kept in this browser.")).toBeVisible();
  await writeFile(join(folder, "报告 (1).csv"), "changed after it was attached");

  await page.reload();
  await expect(taskOn(page)).toHaveValue("Sum the columns.");
  await page.getByRole("link", { name: "Sign in to start it" }).click();
  await page.getByRole("link", { name: "Create an account" }).click();
  await expect(page.getByRole("heading", { name: "Create an account" })).toBeVisible();
  await sendCredentials(page, "draft@example.com");
  await startOn(page).click();

  const { api, battle } = await submitted(page);
  expect(battle).toMatchObject({
    task: "Sum the columns.",
    private: true,
    limits: { timeoutSeconds: 1200 },
    judge: { model: "lab/judge" },
    entries: [{ model: "lab/small" }, { model: "lab/big" }],
    files: [{ path: "data/报告 (1).csv" }],
  });
  expect(await (await page.request.get(`${api}/files/data/报告 (1).csv`)).text()).toBe("a,b\n1,2\n");

  await page.goto(`${site.url}/battles/new`);
  await expect(taskOn(page)).toBeEnabled();
  await expect(taskOn(page)).toHaveValue("");
});

test("a refused form says why, and keeps everything", async ({ page }) => {
  await signUp(page, site, "refused@example.com");
  await page.goto(`${site.url}/battles/new`);
  await pick(page, "Models", "small");
  await startOn(page).click();
  await expect(alertsOn(page)).toHaveText([/task is empty/, /2 to 5 models, not 1/, "Pick a judge."]);
  await expect(taskOn(page)).toBeFocused();

  await page.getByRole("button", { name: "Build a tool" }).click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["hello"], "dropped.txt"));
    return transfer;
  });
  await page.getByRole("group", { name: "Attach files" }).dispatchEvent("drop", { dataTransfer });
  await pick(page, "Models", "dear");
  await pick(page, "Judge", "small");
  await expect(page.getByText("The judge is also a contestant.")).toBeVisible();
  await startOn(page).click();
  await expect(alertsOn(page)).toHaveText([/cap/]);
  await expect(taskOn(page)).toHaveValue(/dupes\.py/);
  await expectUsable(page);

  await page.getByRole("button", { name: "Remove lab/dear" }).click();
  await pick(page, "Models", "big");
  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await startOn(page).click();
  await expect(page.getByRole("link", { name: "Sign in to start it" })).toBeVisible();

  await page.context().addCookies(cookies);
  await page.reload();
  await startOn(page).click();
  expect((await submitted(page)).battle.files).toMatchObject([{ path: "dropped.txt", bytes: 5 }]);
});

test("a line-up that Melee chose carries its ticket only while it is untouched", async ({ page }) => {
  await signUp(page, site, "chosen@example.com");
  await page.goto(`${site.url}/battles/new`);
  await taskOn(page).fill("Anything.");
  await pick(page, "Judge", "dear");
  await page.getByRole("button", { name: "Choose for me" }).click();
  await expect(page.getByText("Melee chose the line-up")).toBeVisible();

  // The dear judge has each try refused, so the form stays open.
  async function sentTicket() {
    await page.route("**/api/v1/battles", (route) => route.continue(), { times: 1 });
    const [request] = await Promise.all([page.waitForRequest("**/api/v1/battles"), startOn(page).click()]);
    return request.postData()?.includes('"ticket"');
  }
  expect(await sentTicket()).toBe(true);
  await page
    .getByRole("button", { name: /^Remove lab/ })
    .first()
    .click();
  expect(await sentTicket()).toBe(false);
});

test("the list of models is worked by keyboard", async ({ page }) => {
  await page.goto(`${site.url}/battles/new`);
  await page.getByRole("combobox", { name: "Models" }).fill("filler 29");
  await expect(page.getByRole("option").first()).toHaveText("lab/filler-29$2.00 / $10.00");
  await expectUsable(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: /^Remove/ })).toHaveAccessibleName("Remove lab/filler-290");
});

test("one model can play twice, under two harnesses", async ({ page }) => {
  await page.goto(`${site.url}/battles/new`);
  await pick(page, "Models", "small");
  await page.getByLabel("Harness for lab/small").selectOption("Claude Code");
  await pick(page, "Models", "small");
  await pick(page, "Judge", "small");

  await expect(page.getByLabel("Harness for claude-code:lab/small")).toHaveValue("claude-code");
  await expect(page.getByLabel("Harness for lab/small").locator("[value=claude-code]")).toBeDisabled();
  await expect(page.getByText("claude-code:", { exact: true })).toHaveCount(2);
  await expectUsable(page);
});

test("a chosen theme lasts, even on a page that is not found", async ({ page }) => {
  await page.goto(`${site.url}/battles/new`);
  await expect(taskOn(page)).toBeEnabled();
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.goto(`${site.url}/battles/no-such-battle`);
  await expect(page.getByRole("heading", { name: "There is nothing at this address" })).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
