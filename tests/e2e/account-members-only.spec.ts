import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { test } from "#tests/support/browser.ts";
import { freePort } from "#tests/support/ports.ts";
import { accountMenu, becomeAdmin, PASSWORD } from "#tests/support/sign-in.ts";
import { startSite, type TestSite } from "#tests/support/site.ts";

let site: TestSite;
let sitePort: number;

// Like nginx by default, it hides the browser's host from the site.
const proxy = createServer((asked, answer) => {
  const headers = { ...asked.headers, host: `127.0.0.1:${sitePort}` };
  const passed = request(
    { host: "127.0.0.1", port: sitePort, path: asked.url, method: asked.method, headers },
    (reply) => reply.pipe(answer.writeHead(Number(reply.statusCode), reply.headers)),
  );
  asked.pipe(passed.on("error", () => answer.destroy()));
});

test.beforeAll(async () => {
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const url = `http://localhost:${(proxy.address() as AddressInfo).port}`;
  sitePort = await freePort();
  const started = await startSite({
    args: ["--no-worker", "--port", String(sitePort)],
    config: { site: { membersOnly: true } },
    variables: { MELEE_URL: url },
  });
  site = { ...started, url };
});

test.afterAll(async () => {
  proxy.close().closeAllConnections();
  await site.stop();
});

test("behind a proxy, a members-only arena lets in those whom an admin invites", async ({
  page,
  browser,
}) => {
  await becomeAdmin(page, site);
  await page.getByRole("link", { name: "Members" }).click();
  await page.getByLabel("Their email").fill("guest@example.com");
  await page.getByRole("button", { name: "Make link" }).click();
  const link = await page.getByText(`${site.url}/welcome?token=`).innerText();

  const guest = await browser.newPage();
  for (const path of ["/", "/sign-up"]) {
    await guest.goto(site.url + path);
    await expect(guest.getByText("This arena is for members only.")).toBeVisible();
  }
  await guest.goto(link);
  await guest.getByLabel("Password").fill(PASSWORD);
  await guest.getByRole("button", { name: "Create account" }).click();
  await expect(accountMenu(guest, "guest@example.com")).toBeVisible();
  await expect(guest).toHaveURL(`${site.url}/`);

  await page.reload();
  await expect(page.getByRole("button", { name: "Make link" })).toBeEnabled();
  await page.getByRole("button", { name: "Make admin" }).click();
  await expect(page.getByRole("button", { name: "Make member" })).toHaveCount(2);
  expect((await guest.goto(`${site.url}/admin`))?.status()).toBe(200);
  await guest.close();
});
