import { expect, type Page } from "@playwright/test";
import { test } from "#tests/support/browser.ts";
import { axeViolations } from "#tests/support/pages.ts";
import { accountMenu, PASSWORD, sendCredentials, signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

let site: TestSite;
test.beforeAll(async () => {
  site = await startSite({ args: ["--no-worker"], config: { limits: { memberDailyUsd: 7 } } });
});
test.afterAll(() => site.stop());

const alertOn = (page: Page) => page.getByRole("main").getByRole("alert");

for (const host of ["127.0.0.1", "localhost"]) {
  test(`on ${host}, a visitor signs up, out and in, and returns to where they were`, async ({ page }) => {
    const url = site.url.replace("127.0.0.1", host);
    const email = `member-${host}@example.com`;
    await page.goto(`${url}/account`);
    await page.getByRole("link", { name: "Create an account" }).click();
    await expect(page.getByRole("heading", { name: "Create an account" })).toBeVisible();
    await sendCredentials(page, email, "short");
    await expect(alertOn(page)).toHaveText("Expected at least 8 characters.");
    await sendCredentials(page, email);
    await expect(page).toHaveURL(`${url}/account`);
    await expect(page.getByText("$0.00 of $7.00")).toBeVisible();

    const cookies = await page.context().cookies();
    await accountMenu(page, email).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page).toHaveURL(`${url}/`);
    await page.context().addCookies(cookies);
    await page.goto(`${url}/account`);
    await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();

    await sendCredentials(page, email, "a wrong password");
    await expect(alertOn(page)).toHaveText("That email and password do not match an account.");
    await expect(page.getByLabel("Email")).toHaveValue(email);
    expect(site.server.output()).not.toMatch(/CredentialsSignin|\[auth\]/);
    await sendCredentials(page, ` ${email.toUpperCase()}`);
    await expect(page).toHaveURL(`${url}/account`);

    const redirect = await page.request.get(`${url}/api/auth/signin`, { maxRedirects: 0 });
    const { origin, searchParams } = new URL(String(redirect.headers().location), url);
    expect([origin, searchParams.get("callbackUrl")]).toEqual([url, `${url}/`]);
  });
}

test("a token works on REST until it is revoked, and is shown once", async ({ page, request }) => {
  await signUp(page, site, "tokens@example.com");
  await page.getByLabel("Token name").fill("nightly");
  await page.getByRole("button", { name: "Create token" }).click();
  const token = await page.getByText(/^melee_/).innerText();
  const headers = { authorization: `Bearer ${token}` };
  const statuses = async () => [
    (await request.get(`${site.url}/api/v1/boards/performance`, { headers })).status(),
    (await request.get(`${site.url}/api/trpc/accounts.tokens`, { headers })).status(),
  ];
  expect(await statuses()).toEqual([200, 200]);
  expect(await axeViolations(page)).toEqual([]);

  await page.reload();
  await expect(page.getByRole("list", { name: "Your tokens" })).toContainText("last used");
  expect(await page.content()).not.toContain(token);
  await expect(page.getByRole("button", { name: "Create token" })).toBeEnabled();
  await page.getByRole("button", { name: "Revoke nightly" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await statuses()).toEqual([401, 401]);
});

test("a new password signs out other browsers, and not this one", async ({ page, browser }) => {
  const email = "password@example.com";
  await signUp(page, site, email);
  const other = await browser.newPage();
  await other.goto(`${site.url}/account`);
  await sendCredentials(other, email);
  await expect(accountMenu(other, email)).toBeVisible();

  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("a newer password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Your password is changed.")).toBeVisible();
  await Promise.all([page.reload(), other.reload()]);
  await expect(accountMenu(page, email)).toBeVisible();
  await expect(other.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await other.close();
});

test("a member finds nothing at the admin pages", async ({ page }) => {
  await signUp(page, site, "curious@example.com");
  for (const path of ["/admin", "/admin/members"]) {
    expect((await page.goto(site.url + path))?.status()).toBe(404);
  }
});
