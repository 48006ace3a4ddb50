import { expect, type Page } from "@playwright/test";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { tabOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { simulateSeason, TASTES } from "#tests/support/judges.ts";
import { firstJudge } from "#tests/support/leaning-judges.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { record, resultOf } from "#tests/support/results.ts";
import {
  call,
  type ScriptedProvider,
  say,
  startScriptedProvider,
  steps,
} from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { testVariables } from "#tests/support/variables.ts";

const NAMES = /zephyr|quokka|wombat/i;

let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  provider = await startScriptedProvider({
    zephyr: steps(
      call("write", { path: "notes.md", content: "# Notes\n\nWritten by Zephyr." }),
      say("I am Zephyr. The plain answer is in [my notes](notes.md)."),
    ),
    quokka: say("The fancy answer, from Quokka."),
    wombat: say("The short answer."),
    first: firstJudge,
  });
  site = await startSite({ config: provider.config() });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
});

/** Runs a battle as the signed-in member, who does not look at it. */
async function runBattle(page: Page, task: string): Promise<string> {
  const data = { task, models: ["lab/zephyr", "lab/quokka", "lab/wombat"], judge: "lab/first" };
  const created = await page.request.post(`${site.url}/api/v1/battles`, {
    data,
    headers: { origin: site.url },
  });
  const { id } = await created.json();
  await (await fetch(`${site.url}/api/v1/battles/${id}/events`)).text();
  return id;
}

test("a member votes blind, then has the verdict looked at again", async ({ page }) => {
  await page.goto(`${site.url}/judges`);
  await expect(page.getByText("No judge has a record yet")).toBeVisible();
  await signUp(page, site, "voter@example.com");
  await runBattle(page, "Explain the tides.");

  await test.step("the ballot is blind, in the page and in all that it loads", async () => {
    await page.goto(`${site.url}/votes`);
    await expect(page.getByText("Nobody has voted yet.")).toBeVisible();
    const ballot = await page.getByRole("link", { name: "Explain the tides." }).getAttribute("href");
    expect(await (await page.request.get(site.url + ballot)).text()).not.toMatch(NAMES);

    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.getByRole("link", { name: "Explain the tides." }).click();
    await expect(page.getByText("Written by [model].")).toBeVisible();
    await expect(page.getByRole("button", { name: "Vote and reveal" })).toBeDisabled();
    for (const [answer, place] of Object.entries({ fancy: "1st", plain: "2nd", short: "2nd" })) {
      await page
        .getByRole("article")
        .filter({ hasText: `${answer} answer` })
        .getByLabel(place)
        .check();
    }
    await expectUsable(page);
    expect(await page.content()).not.toMatch(NAMES);
    expect(asked.filter((url) => /battles\.get|\/battles\/[\da-f-]{36}/.test(url))).toEqual([]);
  });

  await test.step("voting reveals the names", async () => {
    await page.getByRole("button", { name: "Vote and reveal" }).click();
    await expect(page.getByRole("list", { name: "Your vote" }).getByRole("listitem")).toHaveText([
      /^1st.*quokka/,
      /^2nd=.*wombat/,
      /^2nd=.*zephyr/,
    ]);
    await page.getByRole("link", { name: "Open the battle" }).click();
    const votes = page.getByRole("region", { name: "Votes", exact: true });
    await expect(votes.getByRole("columnheader")).toHaveText(["Entry", "Judge", "Voters", "You"]);
  });

  await test.step("a second look turns the always-first judge's order into a tie", async () => {
    const places = page.getByRole("list", { name: "Performance" }).getByRole("listitem");
    await expect(places).toHaveText([/^1stA/, /^2ndB/, /^3rdC/]);
    await page.getByRole("button", { name: "Ask for a second look" }).click();
    await expect(page.getByText("3 pairs flipped.")).toBeVisible();
    await expect(places).toHaveText([/^1st=/, /^1st=/, /^1st=/]);
    await expect(page.getByRole("button", { name: "Ask for a second look" })).toBeHidden();
    await expectUsable(page);

    await tabOn(page, "Rubric").click();
    const qualities = page.getByRole("row", { name: /^Quality/ }).getByRole("cell");
    await expect(qualities).toContainText(["9/10", "7/10", "5/10"]);
    await page.getByRole("link", { name: "Second look" }).click();
    await expect(qualities).toContainText(["5/10", "7/10", "9/10"]);

    await tabOn(page, "Conversations").click();
    await page.getByRole("link", { name: "Second look" }).click();
    await expect(page.getByText("swaps A with C")).toBeVisible();
    await expect(page.getByText("submit_verdict").first()).toBeVisible();
  });

  await page.goto(`${site.url}/votes`);
  await expect(page.getByRole("region", { name: "Votes board" }).getByRole("rowheader").first()).toHaveText(
    /quokka/,
  );
  await expect(page.getByText("None is waiting for you.")).toBeVisible();
  await expectUsable(page);
});

test("/judges shows each planted lean, and none for a fair judge", async ({ page }) => {
  const judges = { "sim/acme-fair": TASTES.fair, "sim/eager": TASTES.first, "sim/wordy": TASTES.longest };
  const results = simulateSeason({ judges, battles: 150, seed: 1 }).map(({ judge, judgement, performance }) =>
    resultOf(performance.flat().join(" > "), {
      judge: String(judge),
      judgement,
      notRankedBecause: "scripted",
    }),
  );
  const runtime = await openRuntime(readEnv(testVariables(site.variables)));
  await record(runtime, ...results).finally(runtime.close);

  await page.goto(site.url);
  await page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name: "Judges" }).click();
  const card = (name: string) => page.getByRole("article", { name });
  await expect(card("sim/eager")).toContainText("Leans to the first shown");
  await expect(card("sim/wordy")).toContainText("Leans to long answers");
  await expect(card("sim/acme-fair")).toContainText("No lean found");
  await expect(card("sim/acme-fair").getByRole("heading", { level: 2 })).toContainText("scripted");
  await expectUsable(page);
});
