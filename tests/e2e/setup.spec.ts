import { expect, type Page } from "@playwright/test";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { test } from "#tests/support/browser.ts";
import { axeViolations } from "#tests/support/pages.ts";
import { type ScriptedProvider, say, startScriptedProvider } from "#tests/support/scripted-provider.ts";
import { becomeAdmin } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { testVariables } from "#tests/support/variables.ts";

const KEY = "sk-made-up-for-this-test-5f3a9c";

let provider: ScriptedProvider;
let site: TestSite;
let page: Page;

// These are the steps of one first run.
test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  provider = await startScriptedProvider({ small: say("Hello."), big: say("Hello.") }, { apiKey: KEY });
  const providers = { filed: { api: "openai-chat", baseUrl: provider.baseUrl, apiKeyEnv: "UNSET_KEY" } };
  site = await startSite({ args: ["--no-worker"], config: { providers } });
  page = await (await browser.newContext()).newPage();
});

test.afterAll(() => Promise.all([page.context().close(), site.stop(), provider.close()]));

async function everyRow() {
  const { db, close } = await openRuntime(readEnv(testVariables(site.variables)));
  try {
    const tables =
      await db.$client`select schemaname, tablename from pg_tables where schemaname !~ '^(pg_|information_)'`;
    const rows = tables.map(
      ({ schemaname, tablename }) =>
        db.$client`select t::text from ${db.$client(schemaname)}.${db.$client(tablename)} t`,
    );
    return JSON.stringify(await Promise.all(rows));
  } finally {
    await close();
  }
}

test("the printed link makes the first admin, once", async ({ page: latecomer }) => {
  await becomeAdmin(page, site);
  await expect(page.getByText("Each agent gets a fresh one.")).toBeVisible();
  await expect(page.getByText("Its key variable UNSET_KEY is not set.")).toBeVisible();
  await expect(page.getByText("$0.00 of $50.00")).toBeVisible();

  await latecomer.goto(site.adminLink);
  await expect(latecomer.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await latecomer.goto(`${site.url}/admin`);
  await expect(latecomer.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("a provider is tested before it is added, and its key is never shown or stored in clear", async () => {
  await page.getByRole("button", { name: "Other" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Address").fill(provider.baseUrl);
  await dialog.getByLabel("Name").fill("lab");
  await dialog.getByLabel("API key").fill("sk-wrong");
  await dialog.getByRole("button", { name: "Test and add" }).click();
  await expect(dialog.getByRole("alert")).toContainText("key");
  await expect(dialog.getByLabel("Address")).toHaveValue(provider.baseUrl);

  await dialog.getByLabel("API key").fill(KEY);
  await dialog.getByRole("button", { name: "Test and add" }).click();
  await page.getByRole("button", { name: "Test lab" }).click();
  await expect(page.getByText("Connected. It offers 2 models.")).toBeVisible();

  const shown = [await page.content(), site.server.output()];
  for (const path of ["/admin", "/battles/new", "/api/trpc/providers.list", "/api/trpc/models.list"]) {
    const text = await (await page.request.get(site.url + path)).text();
    expect(text).toContain("lab");
    shown.push(text);
  }
  expect(shown.join()).not.toContain(KEY);
  const rows = await everyRow();
  expect(rows).toContain(provider.baseUrl);
  expect(rows).not.toContain(KEY);
  expect(rows).not.toContain(Buffer.from(KEY).toString("hex"));
});

test("a model can be tried and given a price", async () => {
  const row = page
    .getByRole("list", { name: "Models" })
    .getByRole("listitem")
    .filter({ hasText: "lab/small" });
  await expect(row).toContainText("no price");
  await row.getByRole("button", { name: "Try" }).click();
  await expect(row).toContainText("small answered");
  expect(provider.requests.small).toHaveLength(1);

  await row.getByRole("button", { name: "Set price" }).click();
  await page.getByLabel("Input", { exact: true }).fill("0.25");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("A price needs this too.")).toBeVisible();
  await page.getByLabel("Output").fill("2");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(row).toContainText("$0.25 / $2.00");
  await expect(page.getByRole("link", { name: "Start a battle" })).toBeVisible();
});

test("the page fits a phone and has no accessibility fault", async () => {
  await page.setViewportSize({ width: 375, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  expect(await axeViolations(page)).toEqual([]);
});

test("removing a provider takes its models away", async () => {
  await page.getByRole("button", { name: "Remove lab" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(page.getByText("No provider lists a model.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Test lab" })).toBeHidden();
});
