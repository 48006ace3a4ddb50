import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { test } from "#tests/support/browser.ts";
import { expectUsable } from "#tests/support/pages.ts";
import { record, resultOf } from "#tests/support/results.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";
import { testVariables } from "#tests/support/variables.ts";

let site: TestSite;
test.beforeAll(async () => {
  const rateLimits = {
    fit: { count: 2, seconds: 7200 },
    export: { count: 1, seconds: 7200 },
    openStreams: 3,
  };
  site = await startSite({ config: { rateLimits, site: { trustedProxies: ["loopback"] } } });
});
test.afterAll(() => site.stop());
test.describe.configure({ mode: "serial" });

test("a new site is healthy, and does not name its framework", async ({ request }) => {
  expect((await request.get(`${site.url}/api/health`)).status()).toBe(200);
  expect((await request.get(site.url)).headers()).not.toHaveProperty("x-powered-by");
});

test("the routes that anyone may call refuse a large body, a long address, and many calls in one request", async ({
  request,
}) => {
  for (const path of ["/api/trpc/accounts.signUp", "/api/auth/callback/credentials"]) {
    const response = await request.post(site.url + path, { data: { email: "x".repeat(1_100_000) } });
    expect(await response.json()).toMatchObject({ error: { message: "The request is over 1 MB." } });
  }
  expect((await request.get(`${site.url}/battles?q=${"x".repeat(17_000)}`)).status()).toBe(431);
  expect((await request.get(`${site.url}/api/trpc/demo.progress,demo.progress?batch=1`)).status()).toBe(400);
});

test("a client that offers to upgrade to HTTP/2, as Java's does, is answered in HTTP/1.1", async ({
  request,
}) => {
  const headers = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "" };
  // Next begins to listen for upgrades at its first request.
  expect((await request.get(`${site.url}/api/v1/models`)).status()).toBe(200);
  expect((await request.get(`${site.url}/api/v1/models`, { headers })).status()).toBe(200);
  const data = { email: "java@example.com", password: "short" };
  const refusal = await request.post(`${site.url}/api/trpc/accounts.signUp`, { headers, data });
  expect(await refusal.text()).toContain("password: expected at least 8 characters");
});

test("a page loads nothing from other sites", async ({ page }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(site.url);
  await page.evaluate(() => document.fonts.ready);
  expect([...origins]).toEqual([site.url]);
});

test("pages, assets and refusals all carry the security headers", async ({ page, request }) => {
  await page.goto(site.url);
  const script = await page.locator("script[src]").first().getAttribute("src");
  for (const path of ["/", "/nothing", script, "/api/v1/models", "/api/v1/nothing", "/api/auth/csrf"]) {
    expect((await request.get(site.url + path)).headers(), path).toMatchObject({
      "content-security-policy": expect.stringMatching(
        /script-src 'nonce-\S+' 'strict-dynamic';.*frame-ancestors 'none'/,
      ),
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "permissions-policy": expect.stringContaining("camera=()"),
      "cross-origin-opener-policy": "same-origin",
    });
  }
  const plain = await request.get(site.url);
  const secure = await request.get(site.url, { headers: { "x-forwarded-proto": "https" } });
  expect(plain.headers()).not.toHaveProperty("strict-transport-security");
  expect(secure.headers()["strict-transport-security"]).toBe("max-age=31536000");
  const nonces = [plain, secure].map(
    (each) => /nonce-\S+/.exec(each.headers()["content-security-policy"])?.[0],
  );
  expect(new Set(nonces).size).toBe(2);
});

test("markup that got into a page runs no script", async ({ page, violations }) => {
  await page.goto(site.url);
  await page.getByRole("contentinfo").evaluate((footer) => {
    footer.insertAdjacentHTML("beforeend", `<img src="data:," onerror="document.title = 'ran'">`);
  });
  await expect.poll(() => violations.join()).toContain("script-src-attr blocked inline");
  expect(violations.splice(0)).toHaveLength(1);
  await expect(page).not.toHaveTitle("ran");
});

test("a stranger's name for this machine is refused, and so is a NUL in a page's address", async ({
  request,
}) => {
  expect((await request.get(`${site.url}/battles?q=%00`)).status()).toBe(400);
  const host = `stranger.example:${new URL(site.url).port}`;
  expect((await request.get(site.url, { headers: { host } })).status()).toBe(403);
});

test("a limit counts by the address that the proxy saw, whatever the client claims", async ({ request }) => {
  async function download(forwardedFor: string) {
    const headers = { "x-forwarded-for": forwardedFor, "x-melee-client": crypto.randomUUID() };
    return (await request.get(`${site.url}/api/v1/export/battles.jsonl`, { headers })).status();
  }
  expect(await download("2001:db8:1:2::1")).toBe(200);
  expect(await download("192.0.2.1, 2001:db8:1:2::2")).toBe(429);
  expect(await download("2001:db8:1:3::1")).toBe(200);
});

test("a live stream whose reader has left no longer counts", async () => {
  const leaving = new AbortController();
  const headers = { "x-forwarded-for": "192.0.2.9" };
  const watch = async (signal: AbortSignal) =>
    fetch(`${site.url}/api/trpc/boards.watch?input={}`, { headers, signal });
  const streams = await Promise.all([1, 2, 3, 4].map(() => watch(leaving.signal)));
  expect(streams.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429]);
  leaving.abort();

  const done = new AbortController();
  await expect.poll(async () => (await watch(done.signal)).status).toBe(200);
  done.abort();
});

test("a page that meets a limit says when to try again", async ({ page }) => {
  const arena = await openRuntime(readEnv(testVariables(site.variables)));
  await record(arena, resultOf("lab/a > lab/b")).finally(arena.close);
  expect((await page.goto(`${site.url}/?category=coding`))?.status()).toBe(200);

  const refusal = await page.goto(`${site.url}/?category=writing`);
  expect(refusal?.status()).toBe(429);
  expect(Number(refusal?.headers()["retry-after"])).toBeGreaterThan(3000);
  await expect(page.getByRole("heading", { name: /^Try again in \d+ minutes$/ })).toBeVisible();
  await expect(page.getByRole("link", { name: "Try again" })).toHaveAttribute("href", "/?category=writing");
  await expectUsable(page);
});

test("another command shares the site's database, and leaves it running", async ({ request }) => {
  expect(await site.run(["token", "create", "member@example.com"])).toMatchObject({ status: 0 });
  expect((await request.get(`${site.url}/api/health`)).status()).toBe(200);
});

test("SIGTERM stops the site and its database while a page is still watching", async ({ page }) => {
  await page.goto(site.url);
  expect(await site.server.stop("SIGTERM")).toMatchObject({ status: 0 });
  expect(existsSync(join(site.home, "postgres/data/postmaster.pid"))).toBe(false);
});
