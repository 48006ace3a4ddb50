import { expect } from "@playwright/test";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { REPORTED_CSV } from "#tests/support/reported.ts";
import { becomeAdmin } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

let site: TestSite;
test.beforeAll(async () => {
  site = await startSite({});
});
test.afterAll(() => site.stop());

test("an admin imports reported scores, and reads them as a table and as charts", async ({ page }) => {
  await becomeAdmin(page, site);
  await page.goto(`${site.url}/suites`);
  await page.getByRole("link", { name: "Reported scores" }).click();
  await expect(page.getByRole("heading", { name: "No reported scores yet" })).toBeVisible();

  await page.getByRole("button", { name: "Import CSV" }).click();
  const dialog = page.getByRole("dialog");
  async function send(text: string) {
    await dialog
      .getByLabel("File", { exact: true })
      .setInputFiles({ name: "scores.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await dialog.getByRole("button", { name: "Import it" }).click();
  }
  await send(REPORTED_CSV.replace("58.25", "high"));
  await expect(dialog.getByRole("alert")).toContainText('scores.csv line 4: "score" is "high"');
  await send(REPORTED_CSV);
  await expect(dialog.getByText("Added 8 scores")).toBeVisible();
  await dialog.getByRole("button", { name: "Close" }).click();

  await expect(page.getByText("Melee did not measure them.")).toBeVisible();
  await expect(page.getByRole("cell", { name: "Sources disagree" })).toHaveText(
    /58\.25.*Wren 2 card.*55\.1.*example\.com/,
  );
  await expectUsable(page);

  await page.getByRole("link", { name: "Progress" }).click();
  await expect(page.getByRole("img", { name: /Wren 1: 41\.5\. Wren 2: 55\.1 to 58\.25/ })).toBeVisible();
  await expectUsable(page);

  await page.getByRole("link", { name: "Release cadence" }).click();
  await expect(page.getByText("3 releases, a median of 155 days apart")).toBeVisible();
  await page.getByLabel("Family").selectOption("wren");
  await expect(page.getByRole("cell", { name: "210 days" })).toBeVisible();
  await expectUsable(page);
});
