import { createServer } from "node:http";
import { expect, test } from "vitest";
import { openServers } from "#db/schema/guard.ts";
import { configSchema } from "#lib/contracts/config.ts";
import { signUpMode } from "#server/services/accounts/sign-up-mode.ts";
import { changeRules } from "#server/services/admin/rules.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { OPERATOR } from "#server/services/context.ts";
import { checkSafeguards } from "#server/services/doctor/guard.ts";
import { listeningOn } from "#server/services/guard/public-address.ts";
import { guardSandboxes } from "#server/services/guard/worker.ts";
import { listModels } from "#server/services/models/list.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { startBakeoff } from "#server/services/series/start-bakeoff.ts";
import { startRun } from "#server/services/suites/start.ts";
import { openEquipment } from "#server/services/trials/equipment.ts";
import { holdOpen, isOpenToPublic } from "#server/store/open-servers.ts";
import { startGuard } from "#server/worker/guard.ts";
import { startWorker } from "#server/worker/worker.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { call, say, steps } from "#tests/support/scripted-provider.ts";
import { listenOnLoopback } from "#tests/support/web.ts";

const PLAYERS = { good: say("Done. 8"), poor: say("Done. 3") };
const SHARED_KERNEL = { MELEE_SANDBOX: "namespace" };
const GUARDED = { site: { allowSharedKernel: true }, sandbox: { trafficMb: 500 } };
const EVERYWHERE = "0.0.0.0";

/** Another process on the same arena, with other settings. */
function withSettings(runtime: Runtime, settings: object): Runtime {
  const { site, sandbox } = configSchema.parse(settings);
  return { ...runtime, config: { ...runtime.config, site, sandbox } };
}

/** What `melee serve --host` does of the guard. Nothing listens. */
async function serve(runtime: Runtime, settings: object, host = EVERYWHERE) {
  const server = withSettings(runtime, settings);
  const guard = await startGuard(server, host);
  afterwards(guard.stop);
  return { ...guard, signUp: await signUpMode({ ...server, env: listeningOn(server.env, host) }) };
}

test("with sign-up unset, a public address gets invitations and a list of what is missing", async () => {
  const runtime = await createTestRuntime({ variables: SHARED_KERNEL });
  expect(await serve(runtime, {}, "127.0.0.1")).toMatchObject({ signUp: "open", warning: null });
  expect(await serve(runtime, { site: { signUp: "closed" } })).toMatchObject({
    signUp: "closed",
    warning: null,
  });
  expect(await serve(runtime, {})).toMatchObject({
    signUp: "invite",
    warning: expect.stringMatching(/by invitation.*\n- .*sandbox\.trafficMb.*\n- .*site\.allowSharedKernel/),
  });
  expect(await checkSafeguards(runtime)).toMatchObject({
    status: "note",
    fix: expect.stringMatching(/sandbox\.trafficMb.*\n.*site\.allowSharedKernel/),
  });
  expect(await isOpenToPublic(runtime.db)).toBe(false);
});

test("with sign-up open by name, the server refuses to start, and names each missing thing", async () => {
  const { env } = await createTestRuntime({
    config: { site: { signUp: "open" }, limits: { dailyUsd: 1_000_000 } },
    variables: { ...SHARED_KERNEL, MELEE_URL: "https://arena.test" },
  });
  const { status, stdout, stderr } = await runCli(["serve", "--port", "0"], { variables: env.variables });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/limits\.dailyUsd.*\n.*sandbox\.trafficMb.*\n.*site\.allowSharedKernel/);
});

test("the arena stays open until a server is started that does not want it so, and no open one runs", async () => {
  const runtime = await createTestRuntime({ variables: SHARED_KERNEL });
  const first = await serve(runtime, GUARDED);
  expect(first).toMatchObject({ signUp: "open", warning: null });
  await (await serve(runtime, GUARDED, "127.0.0.1")).stop();
  await first.stop();
  expect(await isOpenToPublic(runtime.db)).toBe(true);

  const fallenShort = await serve(runtime, {});
  await fallenShort.stop();
  expect(fallenShort.signUp).toBe("invite");
  expect(await isOpenToPublic(runtime.db)).toBe(true);
  expect(await checkSafeguards(runtime)).toMatchObject({ status: "problem" });

  await serve(runtime, { site: { signUp: "invite" } });
  expect(await isOpenToPublic(runtime.db)).toBe(false);
});

test("an unfit worker leaves an open arena's trials alone, and takes them once it has closed", async () => {
  const { runtime, member, submit, ended } = await startArena(PLAYERS, {
    concurrency: 0,
    variables: SHARED_KERNEL,
  });
  await holdOpen(runtime.db, crypto.randomUUID());
  const { id } = await submit();
  expect(await runCli(["worker"], { variables: runtime.env.variables })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/open to the public.*\n.*sandbox\.trafficMb.*\n.*shares its host's kernel/),
  });

  const refused = Promise.withResolvers<string>();
  const log = Object.assign(runtime.log.child({}), { error: refused.resolve });
  afterwards((await startWorker({ ...runtime, log })).stop);
  expect(await refused.promise).toContain("not fit for strangers' tasks");
  expect((await getBattle(member.context, { id })).status).toBe("queued");

  await runtime.db.delete(openServers);
  expect((await ended(id)).status).toBe("judged");
});

test("a worker with VMs does not go on with a battle that began on a shared kernel", async () => {
  const runtime = await createTestRuntime({
    config: { sandbox: { trafficMb: 500 } },
    variables: SHARED_KERNEL,
  });
  const equipment = openEquipment(runtime);
  afterwards(equipment.close);
  const { kind, image } = await equipment.sandboxes.backend();
  const sandboxes = guardSandboxes(
    { ...runtime, env: { ...runtime.env, sandbox: "vm" } },
    equipment.sandboxes,
  );
  await holdOpen(runtime.db, crypto.randomUUID());
  await expect(sandboxes.backend({ kind, image })).rejects.toThrow(
    "shares its host's kernel. Submit it again.",
  );
});

test("while the arena is open, neither a huge cap nor an unpriced model lifts the daily cap", async () => {
  const players = { ...PLAYERS, free: say("Done. 5") };
  const { runtime, member, submit } = await startArena(players, { concurrency: 0, prices: { free: null } });
  const admin = await createTestMember(runtime, "admin");
  const offered = async ({ context }) => (await listModels(context)).map(({ id }) => id);
  expect(await offered(member)).toContain("lab/free");
  await holdOpen(runtime.db, crypto.randomUUID());

  const priced = { models: ["lab/good", "lab/poor"], judge: "lab/judge" };
  for (const spend of [
    () => submit(),
    () => submit({ ...priced, judge: "lab/free" }),
    () =>
      startBakeoff(member.context, {
        ...priced,
        models: ["lab/good", "lab/free"],
        tasks: ["Go."],
        budgetUsd: 5,
      }),
    () => startRun(member.context, { suite: "starter", model: "lab/free" }),
  ]) {
    await expect(spend()).rejects.toThrow('"lab/free" has no price');
  }
  expect(await offered(member)).not.toContain("lab/free");
  expect(await offered(admin)).toContain("lab/free");
  expect((await submit({}, admin.context)).status).toBe("queued");

  const operator = { ...runtime, viewer: OPERATOR };
  await changeRules(operator, { limits: { dailyUsd: 200 } });
  await expect(changeRules(operator, { limits: { dailyUsd: 1_000_000 } })).rejects.toThrow("at most");
  await runtime.rules.reload();
  expect(runtime.config.limits.dailyUsd).toBe(200);
});

test("set-up, entries, checks and the judge have the traffic limit that stood at submission", async () => {
  // The gate refuses loopback, but only once the connection has been counted. The limit has room for one.
  const command = `curl -s --noproxy '' 127.0.0.1:${await listenOnLoopback(createServer())}`;
  const [counted, usedUp] = ["it is not a public address", "0.0015 MB of network traffic are used up"];
  const fetching = steps(call("exec", { command }), say("Done. 5"));
  const { runtime, member, run, events } = await startArena({ one: fetching, two: fetching });
  const { config } = withSettings(runtime, { sandbox: { trafficMb: 0.0015 } });
  const battle = await run(
    {
      setUp: `${command} > /tmp/set-up`,
      checks: [{ type: "command", command: `cat /tmp/set-up; ${command}` }],
    },
    { ...member.context, config },
  );

  const logged = await events(battle.id);
  const told = logged.filter((event) => JSON.stringify(event).includes(`from now on: this task's ${usedUp}`));
  expect(told).toHaveLength(2);
  expect(battle).toMatchObject({ status: "judged", limits: { trafficMb: 0.0015 } });
  // An entry that has used up its own does not keep its checks from being set up.
  const afresh = { checks: [{ output: expect.stringMatching(`${counted}.*\\n.*${usedUp}`) }] };
  expect(battle.entries).toMatchObject([afresh, afresh]);
  const started = logged.filter((event) => event.type === "trial.started");
  expect(started.map(({ limits }) => limits.trafficMb)).toEqual([0.0015, 0.0015, 0.0015, 0.0015]);
});
