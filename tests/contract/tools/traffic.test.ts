import { once } from "node:events";
import type { RequestListener } from "node:http";
import { expect, it } from "vitest";
import { Traffic } from "#server/engine/network/traffic.ts";
import { execTool } from "#server/engine/tools/exec.ts";
import { webFetchTool } from "#server/engine/tools/fetch/tool.ts";
import { withTrafficNote } from "#server/engine/tools/traffic-note.ts";
import { createRig, scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { startWeb } from "#tests/support/web.ts";
import { startBench } from "./bench.ts";

const MEGABYTE = 2 ** 20;
const REASON = "this task's 1 MB of network traffic are used up";
const NOTE = `[The network is closed from now on: ${REASON}.]`;

const rig = createRig("namespace", await scratchFolder());

/** A made-up web that sends as many bytes as the path says, behind a limit of 1 MB. */
async function startLimitedWeb() {
  const received = { bytes: 0 };
  const site: RequestListener = (request, answer) => {
    request
      .on("data", (chunk) => {
        received.bytes += chunk.length;
      })
      .on("end", () => answer.end(Buffer.alloc(Number(request.url?.slice(1)), "a")));
  };
  const traffic = new Traffic(1);
  return { ...(await startWeb(site, { traffic })), traffic, received };
}

async function start() {
  const web = await startLimitedWeb();
  const tools = withTrafficNote([execTool, webFetchTool(web.gate)], web.traffic);
  const bench = await startBench(rig, tools, { onProxyConnection: web.onProxyConnection });
  return { ...web, ...bench, exec: async (command: string) => (await bench.call("exec", { command })).text };
}

it("carries traffic whole up to the limit, then cuts it, and tells the agent and the transcript why", async () => {
  const { exec, error, hosts, lookups } = await start();
  expect(await exec("curl -s site.test/400000 | wc -c; curl -s --proxytunnel site.test/400000 | wc -c")).toBe(
    "400000\n400000\n",
  );

  const [bytes, note] = (await exec("curl -s --proxytunnel site.test/9000000 | wc -c")).split("\n");
  expect(Number(bytes)).toBeLessThan(MEGABYTE - 800_000);
  expect(note).toBe(NOTE);

  expect(await exec("curl -s other.test/1")).toBe(`other.test is blocked: ${REASON}.\n`);
  expect(await error("web_fetch", { url: "http://other.test/1" })).toContain(REASON);
  expect(lookups).not.toContain("other.test");
  expect(hosts).toEqual([
    { host: "site.test", allowed: true },
    { host: "site.test", allowed: false, reason: REASON },
    { host: "other.test", allowed: false, reason: REASON },
  ]);
});

it("counts what is sent and what is received against one limit, by web_fetch too", async () => {
  const { exec, error } = await start();
  expect(await exec("head -c 600000 /dev/zero | curl -s --data-binary @- site.test/2")).toBe("aa");
  expect(await error("web_fetch", { url: "http://site.test/600000" })).toContain(NOTE);
});

it("lets no more out than the limit", async () => {
  const { exec, received } = await start();
  expect(await exec("head -c 9000000 /dev/zero | curl -s --data-binary @- site.test/2")).toContain(NOTE);
  expect(received.bytes).toBeLessThanOrEqual(MEGABYTE);
});

it("counts connections that carry nothing, and cuts idle ones with the rest", async () => {
  const { gate, traffic, dialled } = await startLimitedWeb();
  const site = new URL("http://site.test");
  traffic.spend(MEGABYTE - 2 * 1024);
  const idle = [await gate.connect(site), await gate.connect(site)];
  const cut = Promise.all(idle.map((connection) => once(connection, "close")));
  await expect(gate.connect(site)).rejects.toMatchObject({ status: 403 });
  await cut;
  expect(dialled).toHaveLength(2);
});
