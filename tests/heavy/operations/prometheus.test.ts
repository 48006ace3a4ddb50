import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { locate } from "#scripts/programs/locate.js";
import { readEnv } from "#server/env.ts";
import { listen } from "#server/site/listen.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { say } from "#tests/support/scripted-provider.ts";
import { ROOT, testVariables } from "#tests/support/variables.ts";

const TOKEN = "a-token-for-the-scraper";

const [program] = locate("promtool", readEnv(testVariables()));
beforeEach(({ skip }) => skip(!program, "promtool is not on the PATH. Debian's prometheus package has it."));

function promtool(args: string[], input = "") {
  const cwd = join(ROOT, "deploy/prometheus");
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, input, encoding: "utf8" });
  return { status, output: stdout + stderr };
}

test("each alert fires on its own fault, and none on a healthy arena", () => {
  const { status, output } = promtool(["test", "rules", "alerts.test.yml"]);
  expect(status, output).toBe(0);
});

test("Prometheus finds no fault in the metrics of a process that has run a battle", async () => {
  const listener = await listen({ host: "127.0.0.1", port: 0 });
  afterwards(listener.close);
  const players = { one: () => say("Done. 8"), other: () => say("Done. 5") };
  const arena = await startArena(players, { variables: { MELEE_METRICS_TOKEN: TOKEN } });
  listener.probes.enter("ready", arena.runtime);
  await arena.run();

  const headers = { authorization: `Bearer ${TOKEN}` };
  const metrics = await (await fetch(`${listener.url}/metrics`, { headers })).text();
  expect(metrics).toContain('melee_provider_call_duration_seconds_count{provider="lab"}');
  expect(promtool(["check", "metrics"], metrics)).toEqual({ status: 0, output: "" });
});
