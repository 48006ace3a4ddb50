import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { entryOn, statusOn, tabOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import {
  call,
  fairJudge,
  hang,
  type Script,
  type ScriptedProvider,
  say,
  startScriptedProvider,
  steps,
} from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

const ODD_NAMES = [
  "报告 final (1).txt",
  "a\"b'<img src=x onerror=alert(1)>.txt",
  "50% off?#.txt",
  "two\nlines.txt",
];

const HOSTILE_MARKDOWN = `# Report

![tracker](http://elsewhere.invalid/pixel.png) ![relative](//elsewhere.invalid/a.png) ![route](/api/health) ![own](art.svg)

<img src="http://elsewhere.invalid/raw.png" onerror="alert(1)"><script>alert(2)</script>

[script](javascript:alert(3)) [source](https://example.com/) ${"long".repeat(200)}`;

const HOSTILE_SVG = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
<image href="http://elsewhere.invalid/in-svg.png"/><script>alert(4)</script></svg>`;

const write = (path: string, content: string) => ({ name: "write", arguments: { path, content } });

const judge = fairJudge({
  quality: ({ answer }) => (answer === "Counted." ? 9 : 5),
  command: ({ path }) => `ls ${path}`,
});

let judgeIsDown = true;
const shakyJudge: Script = (conversation) =>
  judgeIsDown && conversation.step > 0
    ? { error: { status: 400, message: "The judge is away." } }
    : judge(conversation);

let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  provider = await startScriptedProvider({
    counter: steps(
      { reasoning: "A loop would do.", ...call("exec", { command: "seq 1 300" }) },
      say("Counted."),
    ),
    hostile: steps(
      {
        calls: [
          ...ODD_NAMES.map((name, index) => write(name, `content ${index}`)),
          write("report.md", HOSTILE_MARKDOWN),
          write("art.svg", HOSTILE_SVG),
          write("page.html", "<script>alert(5)</script>"),
          { name: "constructor", arguments: '{"broken' },
          { name: "exec", arguments: { command: "ln -s report.md link" } },
        ],
      },
      say(HOSTILE_MARKDOWN),
    ),
    talker: { text: `Thinking aloud. ${"More words. ".repeat(2000)}`, seconds: 300 },
    stuck: hang(),
    judge,
    shaky: shakyJudge,
  });
  site = await startSite({ config: provider.config({ counter: { input: 200, output: 200 } }) });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
});

async function openBattle(page: Page, email: string, models: string[], judgeName = "judge") {
  await signUp(page, site, email);
  const data = {
    task: `Count, for ${email}.`,
    models: models.map((name) => `lab/${name}`),
    judge: `lab/${judgeName}`,
  };
  const response = await page.request.post(`${site.url}/api/v1/battles`, {
    data,
    headers: { origin: site.url },
  });
  expect(response.status(), await response.text()).toBe(201);
  await page.goto(`${site.url}/battles/${(await response.json()).id}`);
}

test("a battle streams as it runs, and only its owner is offered to cancel it", async ({ page, browser }) => {
  await openBattle(page, "cancel@example.com", ["talker", "stuck"]);
  await expect(entryOn(page, "talker")).toContainText("More words.");
  await expectUsable(page);

  const visitor = await browser.newPage();
  await visitor.goto(page.url());
  await expect(statusOn(visitor)).toHaveText("Running");
  await expect(visitor.getByRole("button", { name: "Cancel", exact: true })).toHaveCount(0);

  await page.getByRole("button", { name: "Cancel", exact: true }).click();
  await page.getByRole("button", { name: "Cancel the battle" }).click();
  await expect(statusOn(page)).toHaveText("Cancelled");
  await expect(statusOn(visitor)).toHaveText("Cancelled");
  await visitor.close();

  await page.goto(`${site.url}/battles?show=mine`);
  await expect(page.getByRole("list", { name: "Battles" })).toContainText(
    /Count, for cancel@example.com.*Cancelled/,
  );
  await expectUsable(page);
});

test("a failed battle is judged again without running its entries again", async ({ page }) => {
  await openBattle(page, "again@example.com", ["hostile", "counter"], "shaky");
  await expect(statusOn(page)).toHaveText("Failed");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("No verdict.");
  const calls = provider.requests.counter?.length;

  judgeIsDown = false;
  await page.getByRole("button", { name: "Judge again" }).click();
  await expect(page.getByRole("list", { name: "Performance" })).toHaveText(
    /1st.*counter.*9\/10.*2nd.*hostile/,
  );
  await expect(page.getByRole("list", { name: "Cost-effectiveness" })).toHaveText(
    /1st.*hostile.*2nd.*counter/,
  );
  expect(provider.requests.counter).toHaveLength(calls ?? 0);

  await tabOn(page, "Conversations").click();
  await page.getByRole("link", { name: "The judge" }).click();
  const conversation = page.getByRole("list", { name: "Conversation" });
  await expect(conversation).toContainText("The verdict is accepted.");
  await page.getByRole("link", { name: "Attempt 1" }).click();
  await expect(conversation).toContainText("The judge is away.");
  await tabOn(page, "Overview").click();
  await expect(page.getByText("The entries stand in order of quality.")).toBeVisible();
  await page.goBack();
  await expect(conversation).toContainText("The judge is away.");
});

test("a step has a link, folded output, its price and its raw request", async ({ page }) => {
  await openBattle(page, "steps@example.com", ["counter", "hostile"]);
  await expect(statusOn(page)).toHaveText("Judged");
  await expectUsable(page);
  await entryOn(page, "counter").getByRole("link", { name: "Conversation" }).click();
  await page.getByRole("link", { name: "Link to step 1" }).click();
  await expect(page).toHaveURL(/step=\d+/);
  await page.reload();

  const step = page.getByRole("listitem", { name: "Step 1" });
  await expect(step).toHaveAttribute("aria-current", "step");
  await expect(step).not.toContainText("298 299");
  await step.getByRole("button", { name: "Show all 300 lines" }).click();
  await expect(step).toContainText("298 299");
  await step.getByText("Reasoning").click();
  await expect(step).toContainText("A loop would do.");
  await expectUsable(page);

  await step.getByRole("button", { name: /^\$/ }).hover();
  await expect(page.getByRole("tooltip")).toContainText("$200.00");
  await step.getByRole("button", { name: "Raw request" }).click();
  await expect(page.getByRole("region", { name: "Request" })).toContainText("Count, for steps@example.com.");
  await expect(page.getByRole("region", { name: "Reply" })).toContainText("seq 1 300");
});

test("hostile Markdown, files and names stay text, and load nothing from elsewhere", async ({ page }) => {
  const escapes: string[] = [];
  page.on("dialog", (dialog) => escapes.push(`script ${dialog.message()}`));
  page.on("pageerror", (error) => escapes.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(site.url) || request.url().endsWith("/api/health"))
      escapes.push(request.url());
  });

  await openBattle(page, "hostile@example.com", ["hostile", "counter"]);
  await expect(statusOn(page)).toHaveText("Judged");
  const entry = entryOn(page, "hostile");
  await expect(entry).toContainText("<script>alert(2)</script>");
  await expect(entry.locator("img")).toHaveAttribute("src", /\/files\/art\.svg$/);
  await expect(entry.locator(".prose a")).toHaveText(["source"]);

  await entry.getByRole("link", { name: "Conversation" }).click();
  await expect(page.getByText('There is no tool named "constructor"')).toBeVisible();
  await expectUsable(page);
  await tabOn(page, "Rubric").click();
  await expect(page.getByRole("table")).toContainText("<img src=x");
  await expectUsable(page);

  await tabOn(page, "Files").click();
  const open = (name: string) =>
    page.getByRole("navigation", { name: "Files", exact: true }).getByRole("link", { name }).click();
  for (const [index, name] of ODD_NAMES.entries()) {
    await open(name);
    await expect(page.getByText(`content ${index}`)).toBeVisible();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download" }).click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toBe(`content ${index}`);
  }
  await open("page.html");
  await page.getByRole("link", { name: "Source", exact: true }).click();
  await expect(page.getByText("<script>alert(5)</script>")).toBeVisible();
  await open("art.svg");
  await expect(page.getByRole("img", { name: "art.svg" })).toHaveJSProperty("naturalWidth", 9);
  await open("report.md");
  await expect(page.getByRole("heading", { name: "Report", exact: true })).toBeVisible();
  await page.getByText("1 not copied out").click();
  await expect(page.getByText(/^link: /)).toBeVisible();
  await expectUsable(page);
  expect(escapes).toEqual([]);
});
