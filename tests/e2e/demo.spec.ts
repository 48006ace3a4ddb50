import { expect } from "@playwright/test";
import { rowsOf, statusOn, tabOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { startSite } from "#tests/support/site.ts";

test("with no key and no account, one click shows a live battle and then boards of its own", async ({
  page,
}) => {
  test.setTimeout(240_000);
  const site = await startSite();
  try {
    await page.goto(site.url);
    await page.getByRole("button", { name: "Watch a demo battle" }).click();
    await expect(statusOn(page)).toHaveText("Running");
    await expect(page.getByRole("article").filter({ hasText: "demo/deepkeel" })).toContainText("scripted");
    await expect(statusOn(page)).toHaveText("Judged", { timeout: 180_000 });
    await tabOn(page, "Rubric").click();
    await expect(page.getByRole("button", { name: /^\d+ (verified|unverified|uncited)$/ })).toHaveText([
      / verified/,
    ]);

    await page.goto(`${site.url}/?source=demo`);
    await expect(rowsOf(page, "Performance")).toHaveText(Array(5).fill(/scripted/));
    const official = await page.request.get(`${site.url}/api/v1/boards/performance`);
    expect(await official.json()).toMatchObject({ battles: 0, models: [] });
  } finally {
    await site.stop();
  }
});

test("a public arena has no demo", async ({ page }) => {
  const site = await startSite({
    args: ["--no-worker"],
    variables: { MELEE_URL: "https://arena.example.com" },
  });
  try {
    await page.goto(site.url);
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByRole("button", { name: "Watch a demo battle" })).toHaveCount(0);
    expect((await page.request.post(`${site.url}/api/trpc/demo.start`, { data: {} })).status()).toBe(403);
  } finally {
    await site.stop();
  }
});
