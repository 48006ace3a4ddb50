import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { connectRuntime } from "#server/services/runtime.ts";
import { listen } from "#server/site/listen.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { type RunningCli, startCli } from "#tests/support/cli.ts";
import { call, say, steps } from "#tests/support/scripted-provider.ts";
import { ROOT } from "#tests/support/variables.ts";

const TOKEN = "a-token-for-the-scraper";
const TASK = "Tell nobody of the aardvark.";
const patiently = { timeout: 30_000 };

const scrape = (url: string, token = TOKEN) =>
  fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });

/** Each sample by its name and labels. */
async function samples(url: string): Promise<Record<string, number>> {
  const lines = (await (await scrape(url)).text()).matchAll(/^(\w.*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

async function answer(url: string) {
  const response = await fetch(url);
  return [response.status, (await response.json()).error?.message];
}

let arena: Awaited<ReturnType<typeof startArena>>;
beforeAll(async () => {
  let calls = 0;
  const players = {
    steady: steps(call("exec", { command: "true" }), { ...say("Done. 8"), usage: { input: 70, output: 7 } }),
    shaky: () => (calls++ === 0 ? { error: { status: 500, message: "Not now." } } : say("Done. 5")),
  };
  arena = await startArena(players, { concurrency: 0, variables: { MELEE_METRICS_TOKEN: TOKEN } });
});

describe("a process's probes", () => {
  async function probed() {
    const listener = await listen({ host: "127.0.0.1", port: 0 });
    afterwards(listener.close);
    return listener;
  }

  test("say why it is not ready while it starts and drains, and that it lives throughout", async () => {
    const { url, probes } = await probed();
    const both = async () => [await answer(`${url}/api/health`), (await answer(`${url}/api/live`))[0]];
    expect(await both()).toEqual([[503, "It is starting."], 200]);
    probes.enter("ready", arena.runtime);
    expect(await both()).toEqual([[200, undefined], 200]);
    probes.enter("draining", arena.runtime);
    expect(await both()).toEqual([[503, "It is draining, and will then stop."], 200]);
  });

  test("without its database, say so, and give no figure that comes from it", async () => {
    const { url, probes } = await probed();
    const runtime = await connectRuntime(arena.runtime.env, arena.runtime.databaseUrl);
    probes.enter("ready", runtime);
    await runtime.close();

    expect(await answer(`${url}/api/health`)).toEqual([503, "The database does not answer."]);
    expect(await answer(`${url}/api/live`)).toEqual([200, undefined]);
    const figures = await samples(url);
    expect(figures).toMatchObject({
      melee_database_up: 0,
      process_resident_memory_bytes: expect.any(Number),
    });
    expect(figures).not.toHaveProperty("melee_trials_waiting");
  });

  test("open the metrics only to their own token and to admins", async () => {
    const { url, probes } = await probed();
    probes.enter("ready", arena.runtime);
    const admin = await createTestMember(arena.runtime, "admin");
    const tokens = ["", `${TOKEN}x`, arena.member.token, admin.token, TOKEN];
    const statuses = await Promise.all(tokens.map(async (token) => (await scrape(url, token)).status));
    expect(statuses).toEqual([401, 401, 403, 200, 200]);
    expect((await fetch(`${url}/metrics`)).status).toBe(401);
  });

  test("count the trials that wait for a slot, and not the entries that wait for their battle's plan", async () => {
    const { url, probes } = await probed();
    probes.enter("ready", arena.runtime);
    expect(await samples(url)).toMatchObject({ melee_trials_waiting: 0, melee_spend_cap_usd: 50 });
    const { id } = await arena.submit();
    await expect
      .poll(() => samples(url), patiently)
      .toMatchObject({ melee_trials_waiting: 1, melee_trials_running: 0 });
    await arena.rest(`/battles/${id}/cancel`, { method: "POST", headers: arena.member.headers });
  });
});

describe("`melee worker --port`, after a battle", () => {
  let worker: RunningCli;
  let url: string;
  let battleId: string;

  beforeAll(async () => {
    const variables = { ...arena.runtime.env.variables, MELEE_LOG: "debug" };
    worker = startCli(["worker", "--port", "0", "--concurrency", "3"], { variables });
    afterwards(() => worker.stop("SIGINT"));
    [, url] = await worker.waitFor(/metrics are at (\S+)\n.*is ready/s);
    battleId = (await arena.run({ task: TASK })).id;
    await worker.waitFor(/"battle\.ended".*\n/);
  });

  test("has counted its calls, tokens, sandboxes, outcomes and spending", async () => {
    await expect
      .poll(() => samples(url), patiently)
      .toMatchObject({
        'melee_battles_ended_total{status="judged"}': 1,
        'melee_trial_attempts_total{outcome="finished"}': 4,
        'melee_provider_calls_total{provider="lab",result="replied"}': 5,
        'melee_provider_calls_total{provider="lab",result="server"}': 1,
        'melee_provider_call_duration_seconds_count{provider="lab"}': 5,
        melee_trial_takeovers_total: 0,
        melee_worker_slots: 3,
        melee_worker_slots_busy: 0,
        melee_trials_running: 0,
        melee_board_lag_verdicts: 0,
      });
    const figures = await samples(url);
    const [{ output, usd }] = await arena.runtime.db.$client`
      select sum((usage ->> 'output')::int)::int as output, sum(counted)::float8 as usd from charges`;
    expect(figures['melee_provider_tokens_total{provider="lab",bucket="output"}']).toBe(output);
    expect(figures.melee_spend_today_usd).toBeCloseTo(usd, 9);
    expect(figures['melee_sandbox_starts_total{kind="namespace",result="ready"}']).toBeGreaterThan(0);
  });

  test("has logged each start and end with its ids, and nothing that anyone wrote", async () => {
    await fetch(`${url}/a-secret-path?token=a-secret-query`, {
      headers: { "x-request-id": "from-the-proxy" },
    });
    await worker.waitFor(/from-the-proxy.*\n/);
    const lines = worker
      .output()
      .match(/^\{.*\}$/gm)
      .map((line) => JSON.parse(line));
    const ofBattle = lines.filter(({ runId, battleId: id }) => (runId ?? id) === battleId);
    const count = (event: string) => ofBattle.filter((line) => line.event === event).length;

    expect(["battle.started", "trial.started", "trial.ended", "battle.ended"].map(count)).toEqual([
      1, 4, 4, 1,
    ]);
    expect(ofBattle).toContainEqual(
      expect.objectContaining({
        model: "lab/steady",
        trialId: expect.any(String),
        attempt: 1,
        outcome: "finished",
      }),
    );
    expect(lines).toContainEqual(
      expect.objectContaining({ requestId: "from-the-proxy", route: "unmatched", status: 404 }),
    );
    expect(worker.output()).not.toMatch(new RegExp(`aardvark|a-secret|${TOKEN}`));
  });

  test("has exactly the metrics that the operator's guide lists, and each that an alert names", async () => {
    const names = (text: string) =>
      new Set(text.match(/\bmelee_\w+/g)?.map((name) => name.replace(/_(bucket|count|sum)$/, "")));
    const read = (path: string) => names(readFileSync(join(ROOT, path), "utf8"));
    const served = names(await (await scrape(url)).text());
    expect(read("docs/operations.md")).toEqual(served);
    expect(read("deploy/prometheus/alerts.yml").difference(served)).toEqual(new Set());
  });
});
