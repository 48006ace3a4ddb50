import { expect, type Page } from "@playwright/test";
import { test } from "#tests/support/browser.ts";
import { startMailServer } from "#tests/support/mail-server.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { freePort } from "#tests/support/ports.ts";
import { accountMenu, becomeAdmin, PASSWORD, sendCredentials } from "#tests/support/sign-in.ts";
import {
  CLIENT_CONFIG,
  CLIENT_VARIABLES,
  startGitHubMock,
  startOidcProvider,
} from "#tests/support/sign-in-services.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

const PEOPLE = {
  ada: { email: "ada@example.com", email_verified: true },
  unverified: { email: "claimed@example.com", email_verified: false },
};

let site: TestSite;
let mail: Awaited<ReturnType<typeof startMailServer>>;
let oidc: Awaited<ReturnType<typeof startOidcProvider>>;
let github: Awaited<ReturnType<typeof startGitHubMock>>;

test.beforeAll(async () => {
  const port = await freePort();
  // To a browser this is another site than the services at 127.0.0.1, as it is in earnest.
  const url = `http://localhost:${port}`;
  mail = await startMailServer();
  oidc = await startOidcProvider(url, PEOPLE);
  github = await startGitHubMock({ id: 7, login: "octo", email: "unverified@example.com" }, [
    { email: "octo@example.com", primary: true, verified: true },
  ]);
  const signIn = {
    github: { ...CLIENT_CONFIG, baseUrl: github.baseUrl },
    oidc: { ...CLIENT_CONFIG, issuer: oidc.issuer, name: "Work" },
  };
  const started = await startSite({
    args: ["--no-worker", "--port", String(port)],
    config: { mail: mail.config, signIn },
    variables: { ...mail.variables, ...CLIENT_VARIABLES, MELEE_URL: url },
  });
  site = { ...started, url };
});

test.afterAll(async () => {
  oidc.close();
  github.close();
  await Promise.all([site.stop(), mail.close()]);
});

const alertOn = (page: Page) => page.getByRole("main").getByRole("alert");
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function tryProvider(page: Page, login: string, button = "Allow") {
  await page.context().clearCookies();
  await page.goto(`${site.url}/sign-in?next=/account`);
  await press(page, "Continue with Work");
  await page.getByLabel("Login").fill(login);
  await press(page, button);
}

async function askForMail(page: Page, email: string) {
  await page.getByLabel("Email", { exact: true }).fill(email);
  await press(page, "Send me a link");
  await expect(page.getByText("Check your inbox.")).toBeVisible();
  return mail.lastTo(email).link;
}

test("an OIDC provider signs in whom it has verified, who links GitHub and sets a password", async ({
  page,
}) => {
  await tryProvider(page, "", "Deny");
  await expect(alertOn(page)).toContainText("cancelled");
  await site.server.waitFor(/"code":"access_denied"/);
  await tryProvider(page, "unverified");
  await expect(alertOn(page)).toContainText("No verified email address came from Work");
  await expectUsable(page);

  await tryProvider(page, "ada");
  await expect(accountMenu(page, "ada@example.com")).toBeVisible();
  await expect(page).toHaveURL(`${site.url}/account`);
  const sent = expect.any(String);
  expect(oidc.asked.at(-1)).toMatchObject({ code_challenge_method: "S256", state: sent, nonce: sent });

  await press(page, "Link GitHub");
  await expect(page.getByText("Linked as octo")).toBeVisible();
  await expectUsable(page);
  await page.context().clearCookies();
  await page.reload();
  await press(page, "Continue with GitHub");
  await expect(accountMenu(page, "ada@example.com")).toBeVisible();

  await page.getByLabel("New password").fill(PASSWORD);
  await press(page, "Set password");
  await expect(page.getByLabel("Current password")).toBeVisible();
  await press(page, "Unlink GitHub");
  await press(page, "Unlink");
  await expect(page.getByText("Not linked")).toBeVisible();

  // Nobody in this browser began this sign-in.
  await page.goto(`${site.url}/api/auth/callback/github?code=a-code&state=forged`);
  await expect(alertOn(page)).toContainText("did not finish");
  await expect(page.getByText("Not linked")).toBeVisible();
});

test("a member joins by mail, is suspended and told why, and comes back with a new password", async ({
  page,
  browser,
}) => {
  const email = "grace@example.com";
  // The page is asked for under another name than MELEE_URL.
  await page.goto(`${site.url.replace("localhost", "127.0.0.1")}/sign-up`);
  const link = await askForMail(page, email);
  expect(link).toContain(`${site.url}/welcome?token=`);
  await expectUsable(page);
  expect((await fetch(link)).status).toBe(200);
  await page.goto(link);
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Create account");
  await expect(accountMenu(page, email)).toBeVisible();
  await page.goto(`${site.url}/account`);
  await page.getByLabel("Token name").fill("nightly");
  await press(page, "Create token");
  const headers = { authorization: `Bearer ${await page.getByText(/^melee_/).innerText()}` };
  const tokenStatus = async () => (await fetch(`${site.url}/api/v1/battles`, { headers })).status;

  const admin = await browser.newPage();
  await becomeAdmin(admin, site);
  await admin.goto(`${site.url}/admin/members`);
  await admin.getByLabel("Their email").fill("guest@example.com");
  await press(admin, "Invite");
  await expect(admin.getByText("on its way to guest@example.com")).toBeVisible();
  await press(admin, `Suspend ${email}`);
  await admin.getByLabel("Reason").fill("Slanted <b>tasks</b>.");
  await press(admin, "Suspend");
  await expect(admin.getByText("Slanted <b>tasks</b>.")).toBeVisible();
  await expectUsable(admin);

  await page.goto(`${site.url}/account`);
  await sendCredentials(page, email);
  await expect(alertOn(page)).toContainText("suspended. An admin gave this reason: Slanted <b>tasks</b>.");
  expect(await tokenStatus()).toBe(403);
  await press(admin, `Reinstate ${email}`);
  await press(admin, "Reinstate");
  await expect(admin.getByRole("button", { name: `Suspend ${email}` })).toBeVisible();
  await admin.close();
  expect(await tokenStatus()).toBe(200);

  await page.getByRole("link", { name: "Choose a new one" }).click();
  await expect(page.getByRole("heading", { name: "Lost your password?" })).toBeVisible();
  await page.goto(await askForMail(page, email));
  await page.getByLabel("Password").fill("a newer password");
  await expect(page.getByLabel("Revoke my API tokens")).toBeChecked();
  await press(page, "Set password");
  await expect(accountMenu(page, email)).toBeVisible();
  expect(await tokenStatus()).toBe(401);
});
