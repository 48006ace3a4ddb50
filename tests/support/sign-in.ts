import { expect, type Page } from "@playwright/test";
import type { TestSite } from "./site.ts";

export const PASSWORD = "a long password";

/** Fills in and sends whichever of the sign-in, sign-up and welcome forms is open. */
export async function sendCredentials(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel("Email", { exact: true }).fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page
    .locator("form", { has: page.getByLabel("Password", { exact: true }) })
    .locator("[type=submit]")
    .click();
}

export function accountMenu(page: Page, email: string) {
  return page.getByRole("button", { name: `Account: ${email}` });
}

export async function signUp(page: Page, site: Pick<TestSite, "url">, email: string) {
  await page.goto(`${site.url}/sign-up?next=/account`);
  await sendCredentials(page, email);
  await expect(accountMenu(page, email)).toBeVisible();
}

/** Uses the link that the server printed, and ends on the set-up page. */
export async function becomeAdmin(page: Page, site: TestSite, email = "admin@example.com") {
  await page.goto(site.adminLink);
  await sendCredentials(page, email);
  await expect(page).toHaveURL(`${site.url}/admin`);
}
