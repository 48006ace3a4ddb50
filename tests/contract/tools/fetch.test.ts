import { execFileSync } from "node:child_process";
import type { RequestListener } from "node:http";
import { createServer } from "node:https";
import { getCACertificates, setDefaultCACertificates } from "node:tls";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { Traffic } from "#server/engine/network/traffic.ts";
import { webFetchTool } from "#server/engine/tools/fetch/tool.ts";
import { readTool } from "#server/engine/tools/read/tool.ts";
import { createRig, scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { samplePng } from "#tests/support/samples.ts";
import { startWeb } from "#tests/support/web.ts";
import { startBench } from "./bench.ts";

const rig = createRig("namespace", await scratchFolder());
let site: RequestListener;
const web = await startWeb((request, answer) => site(request, answer));
const { call, text, error, sh } = await startBench(rig, [webFetchTool(web.gate), readTool]);
const url = "http://site.test/";

function serve(body: string | Buffer, headers: Record<string, string> = {}, status = 200) {
  site = (_, answer) => answer.writeHead(status, { "content-type": "text/html", ...headers }).end(body);
}

it.each([
  ["gzip", gzipSync("<h1>café</h1>"), { "content-encoding": "gzip" }],
  ["deflate", deflateSync("<h1>café</h1>"), { "content-encoding": "deflate" }],
  ["Brotli", brotliCompressSync("<h1>café</h1>"), { "content-encoding": "br" }],
  ["UTF-16", Buffer.from("\uFEFF<h1>café</h1>", "utf16le"), {}],
  [
    "a header's charset",
    Buffer.from("<h1>caf\x8e</h1>", "latin1"),
    { "content-type": "text/html; charset=mac" },
  ],
  ["its own charset", Buffer.from("<meta charset=gbk><h1>caf\xa8\xa6</h1>", "latin1"), {}],
  ["a charset that does not exist", "<h1>café</h1>", { "content-type": "text/html; charset=none" }],
])("reads a page in %s", async (_name, body, headers) => {
  serve(body, headers);
  expect(await text("web_fetch", { url })).toBe("# café");
});

it("gives other text as it is, an image as an image, and an error's status with its page", async () => {
  serve('{"a": "<b>"}', { "content-type": "application/json" });
  expect(await text("web_fetch", { url })).toBe('{"a": "<b>"}');
  serve(samplePng(40));
  expect((await call("web_fetch", { url })).images).toHaveLength(1);
  serve("<p>Gone", {}, 404);
  expect(await error("web_fetch", { url })).toBe("[HTTP 404]\nGone");
});

it("saves a long page where read can go on with it", async () => {
  serve(Array.from({ length: 2500 }, (_, index) => `<div>${index + 1}</div>`).join(""));
  const [, path, offset] = /2000\n\[.* (\S+): .* (\d+)\.\]$/.exec(await text("web_fetch", { url })) ?? [];
  expect(await text("read", { path, offset })).toMatch(/^2001\n[^[]*2500$/);
  expect(await sh("ls -A")).toBe("");
});

it("stops at its limit a reply that swells when unpacked", async () => {
  serve(gzipSync(Buffer.alloc(50_000_000)), { "content-encoding": "gzip" });
  expect(await text("web_fetch", { url })).toContain("Only the first 20 MB");
  expect(await sh("stat -c %s /tmp/saved/* | sort -n | tail -n 1")).toBe(`${20 * 2 ** 20}`);
});

it("follows redirects, and checks each", async () => {
  site = ({ url: path = "" }, answer) => {
    const location = new URLSearchParams(path.slice(1)).get("to") ?? (path === "/loop" ? path : "");
    answer.writeHead(location ? 302 : 200, { location }).end("here");
  };
  expect(await text("web_fetch", { url: `${url}?to=//other.test/a` })).toBe(
    "[Redirected to http://other.test/a]\nhere",
  );
  const inward = {
    "//private.test": "blocked",
    [`//127.0.0.1:${web.port}`]: "blocked",
    "file:///etc": "only http",
  };
  for (const [to, reason] of Object.entries(inward)) {
    const before = web.dialled.length;
    expect(await error("web_fetch", { url: `${url}?to=${to}` })).toContain(reason);
    expect(web.dialled).toHaveLength(before + 1);
  }
  expect(await error("web_fetch", { url: `${url}loop` })).toContain("redirects more than");
});

it("takes localhost to mean the sandbox, never the host", async () => {
  const server =
    'http.createServer((_, r) => r.end("mine")).listen(8000, () => fs.writeFileSync("/tmp/up", ""))';
  await sh(`node -e '${server}' & until [ -e /tmp/up ]; do sleep 0.1; done`);
  expect(await text("web_fetch", { url: "localhost:8000" })).toBe("mine");
  expect(await error("web_fetch", { url: `http://127.0.0.1:${web.port}` })).toContain("connection refused");
});

it("gives up on a server that never finishes, or breaks off", async () => {
  const hasty = await startBench(rig, [webFetchTool(web.gate, 0.3)]);
  const stalls: RequestListener[] = [() => {}, (_, answer) => answer.write("<p>")];
  for (site of stalls) expect(await hasty.error("web_fetch", { url })).toContain("it took over 0.3 seconds");
  site = ({ socket }) => socket.end("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf");
  expect(await error("web_fetch", { url })).toContain("Cannot fetch");
});

it("speaks TLS by default, and only to the host that the certificate names", async () => {
  const folder = await scratchFolder();
  const make = `openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site.test \
    -addext subjectAltName=DNS:site.test -keyout key -out cert 2>/dev/null; cat key cert`;
  const pem = execFileSync("sh", ["-c", make], { cwd: folder, encoding: "utf8" });
  const server = () => createServer({ key: pem, cert: pem }, (_, answer) => answer.end("secure"));
  const secure = await startWeb(server());
  const bench = await startBench(rig, [webFetchTool(secure.gate)]);
  expect(await bench.error("web_fetch", { url: "site.test" })).toContain("self-signed");

  const trusted = getCACertificates();
  afterwards(() => setDefaultCACertificates(trusted));
  setDefaultCACertificates([pem]);
  expect(await bench.text("web_fetch", { url: "site.test" })).toBe("secure");
  expect(await bench.error("web_fetch", { url: "other.test" })).toContain("does not match");

  const limited = await startWeb(server(), { traffic: new Traffic(1) });
  const metered = await startBench(rig, [webFetchTool(limited.gate)]);
  expect(await metered.text("web_fetch", { url: "site.test" })).toBe("secure");
});
