import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "#tests/support/browser.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

let site: TestSite;
test.beforeAll(async () => {
  site = await startSite();
});
test.afterAll(() => site.stop());
test.describe.configure({ mode: "serial" });

test("a new site is healthy, and does not name its framework", async ({ request }) => {
  expect((await request.get(`${site.url}/api/health`)).status()).toBe(200);
  expect((await request.get(site.url)).headers()).not.toHaveProperty("x-powered-by");
});

test("the routes that anyone may call refuse a large body, and many calls in one request", async ({
  request,
}) => {
  for (const path of ["/api/trpc/accounts.signUp", "/api/auth/callback/credentials"]) {
    const response = await request.post(site.url + path, { data: { email: "x".repeat(1_100_000) } });
    expect(await response.json()).toMatchObject({ error: { message: "The request is over 1 MB." } });
  }
  expect((await request.get(`${site.url}/api/trpc/demo.progress,demo.progress?batch=1`)).status()).toBe(400);
});

test("a page loads nothing from other sites", async ({ page }) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(site.url);
  await page.evaluate(() => document.fonts.ready);
  expect([...origins]).toEqual([site.url]);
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
