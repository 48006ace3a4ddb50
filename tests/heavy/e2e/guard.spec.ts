import { expect, type Page } from "@playwright/test";
import { trustingJudge } from "#tests/support/arena.ts";
import { pick } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { hang, type ScriptedProvider, say, startScriptedProvider } from "#tests/support/scripted-provider.ts";
import { becomeAdmin, PASSWORD, signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

let provider: ScriptedProvider;
let site: TestSite;
let admin: Page;
let mia: Page;
let rae: Page;
let battle: string;

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  provider = await startScriptedProvider({
    good: say("Done. 8"),
    poor: say("Done. 3"),
    slow: hang(),
    judge: trustingJudge,
  });
  site = await startSite({
    args: ["--host", "0.0.0.0"],
    config: {
      ...provider.config(),
      site: { allowSharedKernel: true },
      sandbox: { trafficMb: 500 },
      limits: { dailyUsd: 1_000_000 },
    },
  });
  [admin, mia, rae] = await Promise.all([1, 2, 3].map(async () => (await browser.newContext()).newPage()));
  await becomeAdmin(admin, site);
});

test.afterAll(async () => {
  await Promise.all([admin, mia, rae].map((page) => page.context().close()));
  await site.stop();
  await provider.close();
});

async function post(page: Page, path: string, data: object = {}) {
  const reply = await page.request.post(`${site.url}/api${path}`, { headers: { origin: site.url }, data });
  expect(reply.ok(), await reply.text()).toBe(true);
  return reply.json();
}

/** A press before the page's script has run does nothing. */
async function openDialog(page: Page, name: string) {
  await expect(async () => {
    await page.getByRole("button", { name, exact: true }).click({ timeout: 1000 });
    await expect(page.getByRole("dialog")).toBeVisible({ timeout: 1000 });
  }).toPass();
}

test("a public address takes no sign-ups until the guard is met", async () => {
  await site.server.waitFor(/Sign-up is by invitation.*\n- A daily cap of/);
  await expect(admin.getByRole("status").filter({ hasText: "by invitation" })).toContainText(
    "limits.dailyUsd",
  );
  await expectUsable(admin);
  await mia.goto(`${site.url}/sign-up`);
  await expect(mia).toHaveURL(/\/sign-in/);
  const refusal = await mia.request.post(`${site.url}/api/trpc/accounts.signUp`, {
    headers: { origin: site.url },
    data: { email: "mia@example.com", password: PASSWORD },
  });
  expect(await refusal.text()).toMatch(/invit/);

  await post(admin, "/trpc/admin.changeRules", { limits: { dailyUsd: 50 } });
  await expect(async () => {
    await admin.reload();
    await expect(admin.getByText("This arena is open to the public.")).toBeVisible({ timeout: 1000 });
  }).toPass();
  await signUp(mia, site, "mia@example.com");
  await mia.goto(site.url);
  await expect(mia.getByRole("main").getByRole("link", { name: "Start a battle" })).toBeVisible();
  await expect(mia.getByRole("link", { name: "Add a provider" })).toHaveCount(0);
});

test("the form warns of the quota, and a battle past it says why it is not ranked", async () => {
  const submit = (models: string[]) =>
    post(mia, "/v1/battles", { task: "Write a limerick.", models, judge: "lab/judge" });
  for (let count = 0; count < 5; count++) {
    await post(mia, `/v1/battles/${(await submit(["lab/good", "lab/slow"])).id}/cancel`);
  }
  await mia.goto(`${site.url}/battles/new`);
  await pick(mia, "Models", "good", "poor");
  await pick(mia, "Judge", "judge");
  await expect(mia.getByText("You have used your quota for lab/good (5 of 5).")).toBeVisible();
  await expectUsable(mia);

  battle = `${site.url}/battles/${(await submit(["lab/good", "lab/poor"])).id}`;
  await mia.goto(battle);
  await expect(mia.getByText("It is past its member's quota.")).toBeVisible();
  await expect(mia.getByRole("button", { name: "Report" })).toHaveCount(0);
});

test("a visitor signs in to report a battle, and an admin dismisses it from the queue", async () => {
  await rae.goto(battle);
  await openDialog(rae, "Report");
  await expect(rae.getByRole("dialog").getByRole("link", { name: "Sign in" })).toBeVisible();

  await signUp(rae, site, "rae@example.com");
  await rae.goto(battle);
  await openDialog(rae, "Report");
  await rae.getByRole("radio", { name: /^Rigged/ }).check();
  await rae.getByRole("textbox", { name: "Note" }).fill("Only <b>one</b> model can rhyme.");
  await expectUsable(rae);
  await rae.getByRole("button", { name: "Send the report" }).click();
  await expect(rae.getByText("The admins have your report.")).toBeVisible();

  await admin.goto(`${site.url}/admin/reports`);
  const menu = admin.getByRole("navigation", { name: "Admin" });
  await expect(menu.getByRole("link", { name: "Reports" })).toHaveText("Reports1");
  await expect(admin.getByText("Rigged. Only <b>one</b> model can rhyme.")).toBeVisible();
  await expectUsable(admin);
  await openDialog(admin, "Suspend mia@example.com");
  await admin.keyboard.press("Escape");
  await admin.getByRole("button", { name: "Dismiss" }).click();
  await expect(admin.getByText("Nothing is waiting")).toBeVisible();
  await expect(menu.getByRole("link", { name: "Reports" })).toHaveText("Reports");
});
