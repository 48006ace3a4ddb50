import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { dimensionSchema } from "#lib/contracts/scenario.ts";
import { pick } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { hang, type ScriptedProvider, startScriptedProvider } from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { wordScenario, wordWriter, writeSuite } from "#tests/support/suites.ts";

const WORDS = ["apple", "cherry", "damson", "fig", "lime", "plum", "quince"];
const SLOWLY = { timeout: 60_000 };

let stalls = true;
let folder: string;
let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  const strong = wordWriter((word) => word !== "quince");
  provider = await startScriptedProvider({
    strong: (conversation) => (stalls && conversation.task.includes("plum") ? hang() : strong)(conversation),
    weak: wordWriter(() => false),
    lucky: wordWriter(),
    unpriced: wordWriter(),
  });
  folder = await mkdtemp(join(tmpdir(), "melee-suites-"));
  const scenarios = WORDS.map((word, index) => [
    word,
    wordScenario(word, { name: `Name the ${word}`, dimension: dimensionSchema.options[index % 6] }),
  ]);
  const suites = {
    fruit: { path: await writeSuite(join(folder, "fruit"), Object.fromEntries(scenarios)), title: "Fruit" },
    sealed: {
      path: await writeSuite(join(folder, "sealed"), { one: wordScenario("SECRET") }),
      holdout: true,
    },
  };
  site = await startSite({ config: { ...provider.config({ unpriced: null }), suites } });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
  await rm(folder, { recursive: true });
});
test.describe.configure({ mode: "serial" });

/** Runs a suite to its end over REST, as an admin. */
async function runner() {
  const { stdout } = await site.run(["token", "create", "admin@example.com", "--admin"]);
  const headers = { authorization: `Bearer ${stdout.trim()}` };
  return async (request: object) => {
    const body = JSON.stringify({ trials: 1, ...request });
    const { id } = await (
      await fetch(`${site.url}/api/v1/suite-runs`, { method: "POST", headers, body })
    ).json();
    const read = async () => (await fetch(`${site.url}/api/v1/suite-runs/${id}`)).json();
    await expect.poll(async () => (await read()).status, SLOWLY).toBe("finished");
    return read();
  };
}

test("a member starts a run, watches it, cancels it, continues it and reads a trial", async ({ page }) => {
  await signUp(page, site, "member@example.com");
  await page.getByRole("link", { name: "Suites" }).first().click();
  await expect(page.getByText("No runs yet")).toBeVisible();
  await page.getByRole("link", { name: "New run" }).click();
  await page.getByLabel("Suite", { exact: true }).selectOption("Fruit");
  await pick(page, "Model", "unpriced");
  await expect(page.getByText("lab/unpriced has no price")).toBeVisible();
  await pick(page, "Model", "strong");
  await expect(page.getByText("has no price")).toBeHidden();
  await page.getByLabel("Trials of each scenario").fill("1");
  await expect(page.getByText("7 trials in all.")).toBeVisible();
  await expectUsable(page);
  await page.getByRole("button", { name: "Start the run" }).click();

  const done = page.getByRole("progressbar", { name: "Trials done" });
  await expect(done).toHaveAttribute("aria-valuenow", "6", SLOWLY);
  await expect(page.getByRole("link", { name: "plum, trial 1: Running" })).toBeVisible();
  await expectUsable(page);
  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await page.getByRole("button", { name: "Cancel the run" }).click();
  await expect(page.getByText("1 trial not done.")).toBeVisible();

  stalls = false;
  await page.getByRole("button", { name: "Continue", exact: true }).click();
  await page.getByRole("button", { name: "Continue the run" }).click();
  await expect(page.getByText("Finished", { exact: true })).toBeVisible(SLOWLY);

  await page.getByRole("link", { name: "quince, trial 1: Failed" }).click();
  await expect(page.getByRole("region", { name: "Checks" })).toContainText("0 of 1 passed");
  await expect(page.getByRole("searchbox")).toBeVisible();
  await expect(page.getByText("Write the word quince")).toBeVisible();
  await expectUsable(page);
  await page.getByRole("link", { name: "Files", exact: true }).click();
  await page.getByRole("link", { name: /out\.txt/ }).click();
  await expect(page.getByText("no idea").first()).toBeVisible();
});

test("a visitor reads a suite's board, and of a holdout only its scores", async ({ page }) => {
  const run = await runner();
  const [sealed] = await Promise.all([
    run({ suite: "sealed", model: "lab/lucky" }),
    run({ suite: "fruit", model: "lab/weak" }),
    run({ suite: "fruit", model: "lab/lucky", scenarios: ["apple"] }),
  ]);
  await page.goto(`${site.url}/suites`);
  await expectUsable(page);
  await page.getByRole("link", { name: "Fruit", exact: true }).click();
  await expect(page.getByRole("region", { name: "Board" }).locator("tbody tr")).toHaveText([
    /^1lab\/strong/,
    /^2lab\/weak/,
    /^–lab\/luckypartial: 14% coverage1\.000/,
  ]);
  await expectUsable(page);

  for (const [view, shown] of [
    ["Harness × model", "Only one harness has run so far."],
    ["Dimensions", "Error recovery"],
    ["Head to head", "lab/strong is ahead of lab/weak."],
    ["Scenarios", "Nobody has passed 1 scenario."],
  ]) {
    await page.getByRole("link", { name: view }).click();
    await expect(page.getByText(shown)).toBeVisible();
    await expectUsable(page);
  }

  const reply = await page.goto(`${site.url}/suites/trials/${sealed.scenarios[0].trials[0].id}`);
  await expect(page.getByText("This suite is a holdout")).toBeVisible();
  await expect(page.getByRole("heading", { name: "Score 1.000" })).toBeVisible();
  expect(await reply?.text()).not.toContain("SECRET");
});
