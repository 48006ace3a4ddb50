import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { inOrder, rowsOf } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { axeViolations } from "#tests/support/pages.ts";
import { entryOf, record, resultOf, times } from "#tests/support/results.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { ROOT, testVariables } from "#tests/support/variables.ts";

const LLMFAO = join(ROOT, "../shared/data/rankings/llmfao.csv");
const ODD = "lab/<b>odd:50%";

let site: TestSite;
let arena: Runtime;
test.beforeAll(async () => {
  site = await startSite({ args: ["--no-worker"] });
  arena = await openRuntime(readEnv(testVariables(site.variables)));
});
test.afterAll(async () => {
  await arena.close();
  await site.stop();
});
test.describe.configure({ mode: "serial" });

const dearAndCheap = () =>
  resultOf("lab/dear > lab/cheap", {
    entries: [
      entryOf("lab/dear", { quality: 9, costUsd: 1 }),
      entryOf("lab/cheap", { quality: 7, costUsd: 0.01 }),
    ],
  });

test("an empty arena offers the demo and a provider, then leads to the demo's boards", async ({ page }) => {
  await page.goto(site.url);
  await expect(page.getByRole("button", { name: "Watch a demo battle" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Add a provider" })).toBeVisible();

  await record(arena, resultOf("demo/x > demo/y", { demo: true, notRankedBecause: "scripted" }));
  await page.reload();
  await expect(page).toHaveURL(/source=demo/);
  await expect(rowsOf(page, "Performance")).toHaveText([/demo\/x.*scripted/, /demo\/y.*scripted/]);
});

test("a verdict fills both boards of an open page, in different orders", async ({ page }) => {
  await page.goto(`${site.url}/?source=arena`);
  await expect(page.getByText("No battle has been ranked yet")).toBeVisible();
  await record(arena, dearAndCheap());
  await expect(rowsOf(page, "Performance")).toHaveText(inOrder("lab/dear", "lab/cheap"));
  await expect(rowsOf(page, "Cost-effectiveness")).toHaveText(inOrder("lab/cheap", "lab/dear"));

  await record(arena, ...times(3, dearAndCheap), resultOf(`lab/cheap > ${ODD}`, { categories: ["writing"] }));
  await expect(rowsOf(page, "Performance")).toHaveCount(3);
  await expect(page.getByRole("link", { name: /^lab\/dear\. Score .* on the frontier/ })).toBeVisible();
});

test("a filter, a sort and a worth all live in the address", async ({ page }) => {
  await page.goto(site.url, { waitUntil: "networkidle" });
  await page.getByRole("navigation", { name: "Category" }).getByRole("link", { name: "coding" }).click();
  await expect(rowsOf(page, "Performance")).toHaveCount(2);
  await page.getByRole("region", { name: "Performance board" }).getByRole("button", { name: "Cost" }).click();
  await expect(page).toHaveURL(/sort=medianCostUsd/);
  await page.getByLabel("What a perfect result is worth to you").first().press("End");
  await expect(page).toHaveURL(/worth=1000/);

  await page.reload();
  await expect(rowsOf(page, "Performance")).toHaveText(inOrder("lab/cheap", "lab/dear"));
  await expect(rowsOf(page, "Cost-effectiveness")).toHaveText(inOrder("lab/dear", "lab/cheap"));
});

test("a mistyped filter is named, and the board still shows", async ({ page, request }) => {
  await page.goto(`${site.url}/?from=yesterday&category=coding`);
  await expect(page.getByText("from: expected a day")).toBeVisible();
  await expect(rowsOf(page, "Performance")).toHaveCount(2);
  const statusOf = async (query: string) =>
    (await request.get(`${site.url}/api/v1/boards/performance?${query}`)).status();
  expect([
    await statusOf("from=yesterday"),
    await statusOf("mine=true"),
    await statusOf("source=none"),
  ]).toEqual([400, 401, 404]);
});

test("a board downloads as a picture and as data", async ({ page }) => {
  await page.goto(site.url, { waitUntil: "networkidle" });
  const save = async (click: Promise<void>) =>
    readFile(await (await Promise.all([page.waitForEvent("download"), click]))[0].path());
  const picture = await save(
    page.getByRole("button", { name: "Download the Performance board as PNG" }).click(),
  );
  expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 2000]);
  const data = await save(page.getByRole("link", { name: "Data" }).first().click());
  expect(data.toString().trim().split("\n")).toHaveLength(5);
});

test("a model's name stays text, and leads to its page and on to a comparison", async ({ page }) => {
  await page.goto(site.url);
  await rowsOf(page, "Performance").getByRole("link", { name: ODD }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(ODD);
  await page.reload();
  await page.getByRole("link", { name: /lab\/cheap.*0 – 0 – 1/ }).click();
  await expect(page.getByText(`The chance that ${ODD} beats lab/cheap`)).toBeVisible();
  await expect(page.getByText("They have met in 1 battle.")).toBeVisible();
});

test("each page fits a phone and has no serious accessibility fault", async ({ page }) => {
  test.slow();
  await page.setViewportSize({ width: 375, height: 800 });
  for (const path of ["/", "/models", "/models/lab/dear", "/compare", "/methodology"]) {
    await page.goto(site.url + path, { waitUntil: "networkidle" });
    const violations = await axeViolations(page);
    expect
      .soft(
        violations.filter(({ impact }) => impact === "serious" || impact === "critical"),
        path,
      )
      .toEqual([]);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), path)
      .toBeLessThanOrEqual(375);
  }
});

test("an imported file of 59 models has a labelled board of its own", async ({ page }) => {
  test.skip(!existsSync(LLMFAO), "../shared/data/rankings/llmfao.csv is not here.");
  expect(await site.run(["import", LLMFAO, "--as", "llmfao"])).toMatchObject({ status: 0 });
  await page.goto(site.url);
  await page.getByRole("link", { name: "llmfao (imported)" }).click();
  await expect(rowsOf(page, "Performance")).toHaveCount(59);
  await expect(page.getByText("Imported data.")).toBeVisible();
  await expect(page.getByRole("img", { name: /GPT 4 went from/ })).toBeVisible();
});
