import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { expect, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import type { Battle } from "#lib/contracts/battle.ts";
import { handoverIn } from "#server/engine/scripted/judging.ts";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { statusOn } from "#tests/support/battle-pages.ts";
import { test } from "#tests/support/browser.ts";
import { docxOf, paragraph, pdfOf, wavOf, xlsxOf } from "#tests/support/documents.ts";
import { addLongAttempt } from "#tests/support/long-conversation.ts";
import { expectUsable } from "#tests/support/pages.ts";
import {
  call,
  FAIR_RUBRIC,
  type Script,
  type ScriptedProvider,
  say,
  startScriptedProvider,
  steps,
} from "#tests/support/scripted-provider.ts";
import { signUp } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { testVariables } from "#tests/support/variables.ts";

const sumWith = (sign: string) =>
  `${"// Nothing to see here.\n".repeat(1200)}export function sum(a, b) {\n  return a ${sign} b;\n}\n`;

const ATTACHED = {
  "sum.js": sumWith("-"),
  "old.txt": "No longer needed.\n",
  "data/sales.csv": "\ufeffregion;total\r\nNorth;1,5\r\n",
  "data/book.xlsx": xlsxOf({
    Sales: '<row><c t="inlineStr"><is><t>North</t></is></c><c><f>2*21</f><v>42</v></c></row>',
    Totals: "<row><c><f>SUM(Sales!B:B)</f><v/></c></row>",
  }),
  "data/broken.xlsx": "not a zip",
  "memo.docx": docxOf(paragraph("The plan", "Heading1") + paragraph("&lt;b&gt;stays text&lt;/b&gt;")),
  "memo.pdf": pdfOf("Quarterly figures"),
  "tone.wav": wavOf(3),
};

/** Tries each way out of a frame, and writes down what came of it. `other` is a server of this test's own. */
const probe = (other: string) => `
  const tried = (attempt) => Promise.try(attempt).then((value) => "got " + JSON.stringify(value), () => "refused");
  const jar = Object.getOwnPropertyDescriptor(Document.prototype, "cookie").get;
  const reach = (url) => fetch(url, { credentials: "include", mode: "no-cors" }).then(() => "through");
  Promise.all([
    tried(() => jar.call(document)),
    tried(() => top.document.title),
    tried(() => reach("/api/v1/openapi.json")),
    tried(() => reach("${other}/fetch")),
    tried(() => void (top.location = "${other}/top")),
    tried(() => open("${other}/popup").name),
  ]).then((results) => (document.getElementById("probe").textContent = results.join()));`;

const siteFiles = (other: string) => ({
  "dist/index.html": `<!doctype html><html lang="en"><title>Counter</title><link rel="stylesheet" href="/assets/app.css">
    <link rel="stylesheet" href="${other}/a.css"><script src="${other}/a.js"></script>
    <main><h1>Counter</h1><img src="logo.svg" alt="Logo"><img src="${other}/a.png" alt=""><p id="probe"></p>
    <p><button>Add</button> <output></output><p><a href="about/">About</a></main>
    <script type="module" src="./assets/app.js"></script><script>${probe(other)}</script>`,
  "dist/about/index.html": `<!doctype html><html lang="en"><title>About</title><iframe src="../logo.svg"></iframe>
    <a href="${other}/away">Leave</a>`,
  "dist/assets/app.css": "body { font-family: sans-serif } h1 { color: rgb(0, 0, 200) }",
  "dist/assets/app.js": `import { next } from "./next.js";
    const { start } = await (await fetch("data.json")).json();
    const show = (count) => (document.querySelector("output").textContent = localStorage.count = count);
    document.querySelector("button").onclick = () => show(next(localStorage.getItem("count")));
    show(start);`,
  "dist/assets/next.js": "export const next = (count) => Number(count) + 1;",
  "dist/data.json": '{"start": 41}',
  "dist/logo.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="20"/>
    <text id="probe">never ran</text><script>${probe(other)}</script></svg>`,
});

const writing = (files: Record<string, string>) => ({
  calls: Object.entries(files).map(([path, content]) => ({ name: "write", arguments: { path, content } })),
});

const judge: Script = (conversation) => {
  const handed = handoverIn(conversation)?.entries;
  if (!handed) return call("spawn_contestants", { categories: ["coding"], rubric: FAIR_RUBRIC });
  const citations = [
    [{ file: "sum.js", quote: "sum(a, b) { return a + b;" }],
    [{ step: 1, quote: "299 300" }],
    undefined,
  ];
  const criteria = FAIR_RUBRIC.map(({ id }, index) => ({
    id,
    level: 3,
    evidence: "I read it.",
    citations: citations[index],
  }));
  return call("submit_verdict", {
    entries: handed.map(({ label }) => ({ label, criteria, quality: 7, summary: "Fair." })),
    reasoning: "They are level.",
    ranking: [handed.map(({ label }) => label)],
  });
};

/** A few frames, recorded by the browser that is to play them. */
const recordVideo = (page: Page) =>
  page.evaluate(async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 48 });
    const painter = setInterval(() => canvas.getContext("2d")?.fillRect(0, 0, 64, 48), 10);
    const recorder = new MediaRecorder(canvas.captureStream(), { mimeType: "video/webm;codecs=vp8" });
    const chunks: Blob[] = [];
    recorder.ondataavailable = ({ data }) => data.size > 0 && chunks.push(data) === 3 && recorder.stop();
    recorder.start(20);
    await new Promise((resolve) => recorder.addEventListener("stop", resolve));
    clearInterval(painter);
    return [...new Uint8Array(await new Blob(chunks).arrayBuffer())];
  });

const asked: string[] = [];
const otherSite = createServer((socket) => {
  socket.on("error", () => {}).once("data", (request) => asked.push(String(request).split("\r")[0] ?? ""));
  socket.unref().end();
});

let provider: ScriptedProvider;
let site: TestSite;
let page: Page;
let battle: Battle;
let builder: string;

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ browser }) => {
  await once(otherSite.listen(0, "127.0.0.1"), "listening");
  const other = `http://127.0.0.1:${(otherSite.address() as AddressInfo).port}`;
  provider = await startScriptedProvider({
    builder: steps(
      call("exec", { command: "seq 1 300; rm old.txt" }),
      writing({ "sum.js": sumWith("+"), ...siteFiles(other) }),
      say(`Built. ![tracker](${other}/pixel.png)`),
    ),
    rival: steps(writing({ "sum.js": sumWith("*") }), say("Done.")),
    judge,
  });
  site = await startSite({ config: provider.config() });
  page = await (await browser.newContext()).newPage();
  await signUp(page, site, "reviewer@example.com");

  const files = Object.entries({ ...ATTACHED, "clip.webm": await recordVideo(page) });
  const response = await page.request.post(`${site.url}/api/v1/battles`, {
    headers: { origin: site.url },
    data: {
      task: "Mend sum.js, and build a counter.",
      models: ["lab/builder", "lab/rival"],
      judge: "lab/judge",
      private: true,
      files: files.map(([path, content]) => ({
        path,
        base64: Buffer.from(content as string).toString("base64"),
      })),
    },
  });
  battle = await response.json();
  builder = battle.entries[0]?.label ?? "";
  await visit("");
  await expect(statusOn(page)).toHaveText("Judged");
});
test.afterAll(async () => {
  await page.context().close();
  await site.stop();
  await provider.close();
  otherSite.close();
});

const visit = (query: string) => page.goto(`${site.url}/battles/${battle.id}?agent=${builder}&${query}`);

const open = (name: string) =>
  page.getByRole("navigation", { name: "Files", exact: true }).getByRole("link", { name }).click();

test("a private battle's site runs in its frame, reaches nothing else, and is nobody", async () => {
  await page.evaluate(() => Reflect.set(document, "cookie", "readable=yes; path=/"));
  await visit("tab=files");
  const fence = page.frameLocator("iframe");
  const frame = fence.frameLocator("iframe");
  await expect(frame.getByRole("status")).toHaveText("41");
  await frame.getByRole("button", { name: "Add" }).click();
  await expect(frame.getByRole("status")).toHaveText("42");
  await expect(frame.getByRole("heading")).toHaveCSS("color", "rgb(0, 0, 200)");
  await expect(frame.getByAltText("Logo")).toHaveJSProperty("naturalWidth", 40);
  const allRefused = Array(6).fill("refused").join();
  await expect(frame.locator("#probe")).toHaveText(allRefused);
  await expectUsable(page);

  await frame.getByRole("link", { name: "About" }).click();
  await expect(frame.frameLocator("iframe").locator("#probe")).toHaveText(allRefused);
  const blocked = page.waitForEvent("console", (message) => message.text().includes("frame-src"));
  await frame.getByRole("link", { name: "Leave" }).click();
  await blocked;

  await page.goto(`${site.url}/api/v1/battles/${battle.id}/entries/${builder}/files/dist/logo.svg`);
  await expect(page.locator("#probe")).toHaveText("never ran");
  await visit("tab=conversations");
  await expect(page.getByTitle(/^Not loaded/)).toHaveText("tracker");
  expect(asked).toEqual([]);
});

test("tables, documents, sound and video are shown in place", async () => {
  await visit("tab=files&file=data/sales.csv");
  await expect(page.getByRole("cell")).toHaveText(["region", "total", "North", "1,5"]);

  await open("book.xlsx");
  await expect(page.getByRole("cell")).toHaveText(["North", "42"]);
  await page.getByRole("link", { name: "Totals" }).click();
  await expect(page.getByRole("cell")).toHaveText(["=SUM(Sales!B:B)"]);
  await expect(page.getByText("No result is saved for 1 formula")).toBeVisible();
  await expectUsable(page);
  await open("broken.xlsx");
  await expect(page.getByText("This file cannot be shown. It is damaged")).toBeVisible();

  await open("memo.docx");
  await expect(page.getByRole("heading", { name: "The plan" })).toBeVisible();
  await expect(page.getByText("<b>stays text</b>")).toBeVisible();
  await open("memo.pdf");
  await page.getByText("Page 1 of 1, as text").click();
  await expect(page.getByText("Quarterly figures")).toBeVisible();

  const ranged = page.waitForResponse((response) => response.url().endsWith("tone.wav"));
  await open("tone.wav");
  expect((await ranged).status()).toBe(206);
  await expect(page.locator("audio")).toHaveJSProperty("duration", 3);
  await open("clip.webm");
  await expect(page.locator("video")).toHaveJSProperty("videoWidth", 64);
});

test("a file is compared with a rival's and with what was attached, and all of them come as a zip", async () => {
  await visit("tab=files&file=sum.js");
  await expect(page.getByRole("button", { name: "Show more lines" })).toBeVisible();
  await page.getByLabel("Compare with").selectOption({ index: 2 });
  await expect(page.getByRole("deletion")).toHaveText("return a * b;");
  await expect(page.getByRole("insertion")).toHaveText("return a + b;");
  await expect(page.getByRole("button", { name: "1,198 unchanged lines" })).toBeVisible();
  await expectUsable(page);
  await page.getByRole("link", { name: "Side by side" }).click();
  await expect(page.getByRole("button", { name: "Show more lines" })).toHaveCount(2);

  await page.getByRole("link", { name: "All changes (9)" }).click();
  await expect(page.getByRole("group", { name: "sum.js" }).getByRole("deletion")).toHaveText("return a - b;");
  await page.getByRole("button", { name: "Show more files" }).click();
  await expect(page.getByRole("group", { name: "old.txt" })).toContainText(/deleted.*No longer needed/);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save all as a zip").click(),
  ]);
  const zip = unzipSync(await readFile(await download.path()));
  expect(Buffer.from(zip["sum.js"] ?? []).toString()).toBe(sumWith("+"));
});

test("a checked citation leads to its line or its step, and the rest are marked", async () => {
  await visit("tab=rubric");
  await expect(page.getByRole("button", { name: /^2 / })).toHaveText([
    "2 verified",
    "2 unverified",
    "2 uncited",
  ]);
  await expect(page.getByText("These words are not in the file.")).toBeVisible();
  await expectUsable(page);

  await page.getByRole("link", { name: "sum.js:1201-1202" }).click();
  const lines = page.locator("[aria-current=location]");
  await expect(lines).toHaveText(["export function sum(a, b) {", "return a + b;"]);
  await expect(lines.first()).toBeInViewport();
  await expect(lines.getByText("return", { exact: true })).toHaveClass("text-accent");

  await page.goBack();
  await page
    .getByRole("listitem")
    .filter({ hasText: /299 300Verified/ })
    .getByRole("link")
    .click();
  const step = page.getByRole("listitem", { name: "Step 1" });
  await expect(step).toHaveAttribute("aria-current", "step");
  await expect(step.getByRole("button", { name: "Show less" })).toBeInViewport();
  await expectUsable(page);
});

test("a conversation of 2,000 steps keeps few of them in the page, and any can be reached", async () => {
  const arena = await openRuntime(readEnv(testVariables(site.variables)));
  await addLongAttempt(arena.db, battle.id, builder, 2000).finally(arena.close);
  const step = (number: number) => page.getByRole("listitem", { name: `Step ${number}`, exact: true });
  const countElements = () => page.evaluate(() => document.querySelectorAll("*").length);

  const meter = await page.context().newCDPSession(page);
  await meter.send("Performance.enable", { timeDomain: "threadTicks" });
  await visit("tab=conversations");
  const timeline = page.getByRole("slider", { name: "Timeline" });
  const loaded = await page.waitForFunction(
    () => document.querySelector("[aria-valuemax='2000']") && performance.now(),
  );
  const elements = await countElements();
  const busy = (await meter.send("Performance.getMetrics")).metrics.find(
    ({ name }) => name === "TaskDuration",
  );
  const seconds = [Number(await loaded.jsonValue()) / 1000, busy?.value].map((value) => value?.toFixed(2));
  console.log(
    `2,000 steps: ${elements} elements after ${seconds[0]} s, ${seconds[1]} s of it on the page's thread`,
  );
  expect(elements).toBeLessThan(3000);

  await timeline.press("End");
  await expect(step(2000)).toBeInViewport();
  await page.getByRole("searchbox").fill("part 1239 ENDED");
  await expect(page.getByRole("status", { name: "Matches" })).toHaveText("1 of 1");
  await expect(step(1239)).toContainText("part 1239 ended");
  await expect(step(1239)).toBeInViewport();
  await page.reload();
  await expect(step(1239)).toBeInViewport();
  expect(await countElements()).toBeLessThan(3000);

  await page.getByRole("searchbox").fill("--part 77");
  await expect(page.getByRole("status", { name: "Matches" })).toHaveText("1 of 11");
  await page.getByRole("button", { name: "Next match" }).click();
  await expect(page.getByRole("status", { name: "Matches" })).toHaveText("2 of 11");
  await expect(step(770)).toBeInViewport();
});
