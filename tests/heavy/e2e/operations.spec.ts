import { expect } from "@playwright/test";
import { readEnv } from "#server/env.ts";
import { SMALL_BOARD } from "#server/services/boards/refit.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { testVariables } from "#tests/support/variables.ts";
import { JUDGES, storeResults } from "../../../bench/load/seed.ts";

const METRICS_TOKEN = "a-token-for-the-scraper";

let site: TestSite;
test.beforeAll(async () => {
  site = await startSite({
    args: ["--no-worker"],
    variables: { MELEE_LOG: "info", MELEE_METRICS_TOKEN: METRICS_TOKEN },
  });
});
test.afterAll(() => site.stop());
test.describe.configure({ mode: "serial" });

const logged = () => (site.server.output().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));

async function scrape(): Promise<string> {
  return (
    await fetch(`${site.url}/metrics`, { headers: { authorization: `Bearer ${METRICS_TOKEN}` } })
  ).text();
}

test("each request is logged and counted under its route's pattern, with nothing of its address", async ({
  request,
}) => {
  const routes = {
    "/welcome?token=hush": "/welcome",
    "/battles/hush": "/battles/[id]",
    "/api/v1/sites/hush/index.html": "/api/v1/sites/{pass}/{path*}",
    "/api/v1/hush": "/api/v1/[...path]",
    "/api/trpc/demo.progress?hush": "/api/trpc/demo.progress",
    "/api/trpc/hush": "/api/trpc/[trpc]",
    "/_next/static/hush.js": "/_next/[...asset]",
  };
  for (const [path, route] of Object.entries(routes)) {
    const response = await request.get(site.url + path);
    const requestId = response.headers()["x-request-id"];
    await expect
      .poll(logged)
      .toContainEqual(expect.objectContaining({ requestId, route, status: response.status() }));
  }
  await request.get(`${site.url}/hush`);

  const metrics = await scrape();
  expect(metrics).toContain('melee_http_requests_total{method="GET",route="/battles/[id]",status="404"} 1');
  expect(metrics + site.server.output()).not.toContain("hush");
});

test("an open page's stream is counted until the page closes", async ({ page }) => {
  await page.goto(site.url);
  await expect.poll(scrape).toContain("\nmelee_streams_open 1\n");
  await page.close();
  await expect.poll(scrape).toContain("\nmelee_streams_open 0\n");
});

test("a page that fails leaves a line of JSON with its request's id, and without the query's values", async ({
  request,
}) => {
  const runtime = await openRuntime(readEnv(testVariables(site.variables)));
  const sql = runtime.db.$client;
  await sql`alter table battles rename column words to gone`;
  const response = await request.get(`${site.url}/battles?q=hush`).finally(async () => {
    await sql`alter table battles rename column gone to words`;
    await runtime.close();
  });

  const err = expect.objectContaining({ cause: expect.objectContaining({ code: "42703" }) });
  const requestId = response.headers()["x-request-id"];
  await expect.poll(logged).toContainEqual(expect.objectContaining({ level: 50, requestId, err }));
  expect(site.server.output()).not.toContain("hush");
});

test("on a large arena the judges are measured in a thread, and long lists of models fold", async ({
  page,
}) => {
  const runtime = await openRuntime(readEnv(testVariables(site.variables)));
  await storeResults(runtime.db, SMALL_BOARD + 500, 30);
  await runtime.db.$client`
    insert into votes (battle_id, member_id, ranking)
    select battle_id, member_id, performance from orderings where revision <= 200`;
  await runtime.close();

  await page.goto(`${site.url}/judges`);
  await expect(page.getByRole("article")).toHaveCount(JUDGES.length);

  const lists = [
    { path: "/models/lab/model-1", folded: 18, all: 29, rows: page.locator('main a[href*="&b="]') },
    { path: "/models", folded: 24, all: 30, rows: page.getByRole("main").getByRole("listitem") },
    { path: "/votes", folded: 10, all: 30, rows: page.getByRole("rowheader") },
  ];
  for (const { path, folded, all, rows } of lists) {
    await page.goto(site.url + path);
    await expect(rows).toHaveCount(folded);
    await expectUsable(page);
    await page.getByText(`Show all ${all} models`).click();
    await expect(rows).toHaveCount(all);
    await expect(page).toHaveURL(/rows=all/);
  }
});
