import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { entryOn, pick, statusOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { writeTree, zipOf } from "#tests/support/repositories.ts";
import {
  call,
  fairJudge,
  type ScriptedProvider,
  say,
  startScriptedProvider,
  steps,
} from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

const TASK = "Mend the greeting in hello.txt, and keep the rest as it is 🚀";
const ZIP = zipOf(
  { "hello.txt": "helo\n", ".env": "KEY=1", ".gitignore": "dist", "dist/a": "" },
  { top: "app/" },
);

let provider: ScriptedProvider;
let site: TestSite;
test.beforeAll(async () => {
  provider = await startScriptedProvider({
    fixer: steps(call("write", { path: "hello.txt", content: "hello\n" }), say("Mended.")),
    idler: say("It was fine."),
    judge: fairJudge({ quality: ({ checks = [] }) => (JSON.stringify(checks).includes("passed") ? 9 : 2) }),
  });
  site = await startSite({ config: provider.config() });
});
test.afterAll(async () => {
  await site.stop();
  await provider.close();
});

test("a repository goes in with skills, a rubric and checks, and comes back as patches", async ({
  page,
  request,
}, info) => {
  test.slow();
  const textbox = (name: string) => page.getByRole("textbox", { name, exact: true });
  const start = async () => {
    await page.getByRole("button", { name: "Start the battle" }).click();
    await expect(page).toHaveURL(/battles\/(?!new)/);
    return page.url();
  };
  await signUp(page, site, "member@example.com");

  await test.step("the form says what is wrong, and what is left out", async () => {
    await page.goto(`${site.url}/battles/new`);
    await textbox("Task").fill(TASK);
    await pick(page, "Models", "fixer", "idler");
    await pick(page, "Judge", "judge");
    const zip = page.getByLabel("Zip of a repository");
    await zip.setInputFiles({ name: "app.zip", mimeType: "application/zip", buffer: ZIP.subarray(0, 99) });
    await expect(page.getByRole("main").getByRole("alert")).toContainText("app.zip is not a zip file");
    await zip.setInputFiles({ name: "app.zip", mimeType: "application/zip", buffer: ZIP });
    await expect(page.getByRole("list", { name: "Left out" })).toContainText(
      /\.env \(may hold secrets\).*dist\//,
    );

    await writeTree(info.outputPath("spelling"), { "SKILL.md": "---\ndescription: Checks spelling.\n---\n" });
    await page.getByLabel("Folder of a skill").setInputFiles(info.outputPath("spelling"));
    await expect(page.getByText("Checks spelling.")).toBeVisible();
    await textbox("Set-up command").fill("echo ready | tee made.txt");
    await page.getByRole("button", { name: "Add a criterion" }).click();
    await page.keyboard.insertText("The greeting is spelt right.");
    await page.getByRole("button", { name: "Add a check" }).click();
    await page.keyboard.insertText("cat hello.txt; grep -q hello hello.txt");
    await textbox("Reference answer").fill("Two of the letter L.");
    await expectUsable(page);
  });

  const url = await start();
  await test.step("each entry shows its checks and its patch", async () => {
    await expect(statusOn(page)).toContainText(/judged/i, { timeout: 90_000 });
    await expect(entryOn(page, "fixer")).toContainText("1 of 1 check passed");
    await entryOn(page, "idler").getByText("grep -q hello").click();
    await expect(entryOn(page, "idler")).toContainText(/exit status 1\s*helo/);
    await expectUsable(page);

    await entryOn(page, "fixer").getByRole("button", { name: "Patch" }).click();
    await expect(page.getByRole("dialog")).toContainText(/made\.txt \(set-up's doing\).*-helo\+hello/);
    await expect(page).toHaveURL(/patch=[AB]/);
    await expectUsable(page);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download" }).click();
    expect(await readFile(await (await download).path(), "utf8")).toContain("-helo\n+hello\n");
    await page.keyboard.press("Escape");
  });

  await test.step("a shared link has a card, and no reference", async () => {
    const html = await (await request.get(url, { headers: { "user-agent": "Slackbot" } })).text();
    expect(html).toContain(`<meta property="og:image" content="${url}/card.png"`);
    expect(html).toContain("1. lab/fixer (9/10), 2. lab/idler (2/10)");
    expect(html).not.toContain("letter L");
    const card = await (await request.get(`${url}/card.png`)).body();
    expect([card.toString("latin1", 1, 4), card.readUInt32BE(16), card.readUInt32BE(20)]).toEqual([
      "PNG",
      1200,
      630,
    ]);
  });

  await test.step("a rematch starts from the same, and has no card once it is private", async () => {
    await page.getByRole("link", { name: "Rematch" }).click();
    await expect(textbox("Reference answer")).toHaveValue("Two of the letter L.");
    await expect(textbox("Words of criterion 1")).toHaveValue("The greeting is spelt right.");
    await expect(page.getByText("2 files, as before")).toBeVisible();
    await textbox("Task").fill("Try the salutation again.");
    await page.getByRole("button", { name: "Remove check 1" }).click();
    await page.getByLabel("Keep it private").check();
    const again = await start();
    expect(
      await (await page.request.get(again.replace("/battles/", "/api/v1/battles/"))).json(),
    ).toMatchObject({
      repository: { name: "app.zip" },
      skills: [{ name: "spelling" }],
      checks: [],
    });
    expect((await page.request.get(`${again}/card.png`)).status()).toBe(404);
    expect(await (await page.request.get(again)).text()).not.toContain("og:image");
  });

  await test.step("the list is searched and filtered through its address", async () => {
    const rows = page.getByRole("list", { name: "Battles" }).getByRole("link");
    await page.goto(`${site.url}/battles?model=lab/fixer`);
    await expect(rows).toHaveCount(2);
    await expectUsable(page);
    await page.getByRole("searchbox").fill("GREET");
    await expect(rows).toHaveText([TASK]);
    await page.getByRole("combobox", { name: "Status" }).selectOption("failed");
    await expect(page).toHaveURL(/model=lab%2Ffixer&q=GREET&status=failed/);
    await page.getByRole("link", { name: "Show every battle" }).click();
    await expect(rows).toHaveCount(2);
    await expect(page.getByRole("searchbox")).toHaveValue("");
  });
});
