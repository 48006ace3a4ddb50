import { expect, it } from "vitest";
import { buildFor } from "#tests/heavy/sandbox/guest-image.ts";
import { startArena } from "#tests/support/arena.ts";
import { call, say, steps } from "#tests/support/scripted-provider.ts";

const PAGE = "<p id=sum></p><script>sum.textContent = 'The sum is ' + (40 + 2)</script>";
const SERVE = `setsid python3 -m http.server 8000 >/dev/null 2>&1 &
curl -s --noproxy '*' --retry 30 --retry-connrefused --retry-delay 1 http://127.0.0.1:8000/`;

const browsing = steps(
  call("write", { path: "index.html", content: PAGE }),
  call("exec", { command: SERVE, yieldMs: 120_000 }),
  call("browser", { action: "open", url: "http://127.0.0.1:8000/", label: "sum" }),
  call("browser", { action: "text", targetId: "sum" }),
  ({ calls }) => say(calls.map(({ result }) => result).join("\n")),
);

it("OpenClaw's browser opens a page in the sandbox, and runs its script", async () => {
  await buildFor("namespace");
  const { runtime, run } = await startArena({ browsing, idle: say("Done.") });
  runtime.config.sandbox.network = "off";
  const battle = await run({ models: ["openclaw:lab/browsing", "lab/idle"] });
  expect(battle.entries[0]?.answer).toContain("The sum is 42");
});
