import { expect, type Page } from "@playwright/test";
import { trustingJudge } from "#tests/support/arena.ts";
import { pick, statusOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { hang, type ScriptedProvider, say, startScriptedProvider } from "#tests/support/scripted-provider.ts";
import { becomeAdmin, PASSWORD, signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

let provider: ScriptedProvider;
let site: TestSite;
let admin: Page;
let member: Page;
let battle: string;

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  provider = await startScriptedProvider({
    good: say("Done. 8"),
    poor: say("Done. 3"),
    slow: hang(),
    judge: trustingJudge,
  });
  site = await startSite({ config: provider.config() });
  admin = await (await browser.newContext()).newPage();
  member = await (await browser.newContext()).newPage();
  await becomeAdmin(admin, site);
  await signUp(member, site, "mia@example.com");
});

test.afterAll(async () => {
  await Promise.all([admin.context().close(), member.context().close()]);
  await site.stop();
  await provider.close();
});

/** Submits a battle as the member, and gives the address of its page. */
async function submit(task: string, models: string[]) {
  const reply = await member.request.post(`${site.url}/api/v1/battles`, {
    headers: { origin: site.url },
    data: { task, models, judge: "lab/judge" },
  });
  expect(reply.status()).toBe(201);
  return `${site.url}/battles/${(await reply.json()).id}`;
}

const open = (name: string) =>
  admin.getByRole("navigation", { name: "Admin" }).getByRole("link", { name }).click();
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function moderate(choice: string, reason: string) {
  await admin.getByRole("radio", { name: new RegExp(`^${choice}`) }).check();
  await admin.getByLabel("Reason", { exact: true }).fill(reason);
  await press(admin, "Apply");
  await expect(admin.getByRole("dialog")).toBeHidden();
}

test("an admin sets caps, judges and categories, and a member meets them at once", async () => {
  await open("Rules");
  const cap = admin.getByLabel("A member, each day");
  await cap.fill("plenty");
  await press(admin, "Save caps");
  await expect(admin.getByText("Expected a number.")).toBeVisible();
  await cap.fill("12.5");
  await press(admin, "Save caps");
  await expect(admin.getByText("The caps are saved.")).toBeVisible();
  await pick(admin, "Allowed judges", "judge");
  await press(admin, "Save judges");
  await expect(admin.getByText("The judges are saved.")).toBeVisible();
  await admin.getByLabel("New category").fill("Legal");
  await press(admin, "Add");
  await expect(admin.getByRole("button", { name: "Remove legal" })).toBeVisible();
  await expectUsable(admin);

  await member.reload();
  await expect(member.getByText("of $12.50")).toBeVisible();
  expect((await member.goto(`${site.url}/admin/rules`))?.status()).toBe(404);
});

test("an admin cancels a battle from the queue, and sees what was spent", async () => {
  await open("Queue");
  await expect(admin.getByText("Nothing is running")).toBeVisible();
  await submit("Think for ever.", ["lab/good", "lab/slow"]);
  await expect(admin.getByRole("listitem").filter({ hasText: "lab/slow" })).toContainText("running");
  battle = await submit("Write a limerick.", ["lab/good", "lab/poor"]);
  await member.goto(battle);
  await expect(statusOn(member)).toHaveText(/judged/i);
  await expect(admin.getByText("1 trial running and 0 waiting.")).toBeVisible();
  await expectUsable(admin);
  await press(admin, "Cancel");
  await press(admin, "Cancel the battle");
  await expect(admin.getByText("Nothing is running")).toBeVisible();

  await open("Spend");
  await expect(admin.getByRole("region", { name: "Spend by model" })).toContainText("lab/judge");
  await expectUsable(admin);
  await admin.getByRole("link", { name: "By member" }).click();
  await expect(admin.getByRole("region", { name: "Spend by member" })).toContainText("mia@example.com");
});

test("an admin hides a battle from its page, restores it from /admin, and both are in the audit trail", async ({
  request,
}) => {
  await admin.goto(battle);
  await expect(async () => {
    await press(admin, "Moderate");
    await expect(admin.getByRole("dialog")).toBeVisible({ timeout: 1000 });
  }).toPass();
  await moderate("Hide", "It is <b>rude</b>.");
  await expect(admin.getByText("The reason: It is <b>rude</b>.")).toBeVisible();
  await expectUsable(admin);
  expect((await request.get(battle)).status()).toBe(404);
  expect((await request.get(`${battle}/card.png`)).status()).toBe(404);

  await admin.goto(`${site.url}/admin/battles?show=moderated`);
  await expectUsable(admin);
  await press(admin, "Moderate");
  await moderate("Restore", "It was only a joke.");
  await expect(admin.getByText("Nothing is hidden or excluded")).toBeVisible();
  expect((await request.get(battle)).status()).toBe(200);

  await open("Audit trail");
  await expect(admin.getByRole("main").getByRole("listitem")).toHaveText([
    /admin@example.com restored the battle Write a limerick.It was only a joke./,
    /hid the battle Write a limerick/,
    /cancelled the battle Think for ever/,
    /Added legal/,
    /Added lab\/judge/,
    /From \$20.00 to \$12.50/,
  ]);
  await expectUsable(admin);
});

test("the command line drives the server, and an owner deletes a battle and then their account", async ({
  request,
}) => {
  const shown = await site.run(["remote", "follow", battle, "--server", site.url]);
  expect(shown).toMatchObject({ status: 0, stdout: expect.stringContaining("lab/good > lab/poor") });

  await press(member, "Delete");
  await press(member, "Delete the battle");
  await expect(member).toHaveURL(`${site.url}/battles`);
  expect((await request.get(battle)).status()).toBe(404);

  await member.goto(`${site.url}/account`);
  await expect(member.getByRole("button", { name: "Change password" })).toBeEnabled();
  await press(member, "Delete account");
  await member.getByLabel("Your password").fill(PASSWORD);
  await expectUsable(member);
  await press(member, "Delete for good");
  await expect(member.getByRole("link", { name: "Sign in" })).toBeVisible();
  expect(await (await request.get(`${site.url}/api/v1/boards/performance`)).json()).toMatchObject({
    battles: 1,
  });
  await open("Moderation");
  await expect(admin.getByText("There are no battles yet")).toBeVisible();
});
