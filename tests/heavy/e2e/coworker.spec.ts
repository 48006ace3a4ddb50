import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "#tests/support/browser.ts";
import { handIn, plays, readingJudge, report, USAGE } from "#tests/support/economy.ts";
import { expectUsable } from "#tests/support/pages.ts";
import {
  type Script,
  type ScriptedProvider,
  startScriptedProvider,
} from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

const helper: Script = (conversation) =>
  conversation.tools.length > 0
    ? plays(report("3 3 3 3"), handIn("report.md"))(conversation)
    : { text: "Good **morning**.", usage: USAGE };

let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  provider = await startScriptedProvider({ helper, judge: readingJudge });
  const { providers, models } = provider.config();
  const labelled = Object.entries(models).map(([id, model]) => [id, { ...model, scripted: true }]);
  site = await startSite({ config: { providers, models: Object.fromEntries(labelled) } });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
});

test("a coworker chats and earns, and its ledger is exported and imported", async ({ page }) => {
  await signUp(page, site, "ada@example.com");
  await page.goto(`${site.url}/economy/coworker`);
  await expectUsable(page);
  await page.getByRole("button", { name: "New wallet" }).click();
  await page.getByLabel("Starting balance").fill("10");
  await page.getByRole("dialog").getByLabel("Judge").selectOption("lab/judge");
  await page.getByRole("button", { name: "Open it" }).click();
  await expect(page.getByText("$10.00")).toBeVisible();

  const log = page.getByRole("log", { name: "Conversation" });
  for (const [message, line] of [
    ["Hello", "Cost: $0.0030 | Balance: $10.00 | Status: struggling"],
    ["/clawwork Write a report.", "Cost: $0.0060 | Balance: $55.10 | Status: struggling"],
  ]) {
    await page.getByLabel("Message").fill(message);
    await page.getByRole("button", { name: "Send" }).click();
    await expect(log).toContainText(line, { timeout: 90_000 });
  }
  await expect(log.getByRole("link")).toHaveAttribute("href", new RegExp(`^${site.url}/economy/.*/days/1$`));
  await expect(page.getByRole("definition").first()).toContainText("$55.10");
  await expectUsable(page);

  await page.getByRole("link", { name: "Tasks and costs" }).click();
  await page.getByRole("button", { name: "Export" }).click();
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the ledger of lab/helper" }).click();
  const ledger = await readFile(await (await downloading).path(), "utf8");

  await page.goto(`${site.url}/economy`);
  await page.getByRole("button", { name: "Import" }).click();
  const buffer = Buffer.from(ledger.replace('"balance_after":55.1035', '"balance_after":53.1035'));
  await page
    .getByLabel("Ledger", { exact: true })
    .setInputFiles({ name: "token_costs.jsonl", mimeType: "text/plain", buffer });
  await page.getByRole("button", { name: "Import it" }).click();
  await expect(page.getByText("$2.00 is unexplained.")).toBeVisible();
  await expectUsable(page);
});
