import { expect, test, vi } from "vitest";
import { callTickets } from "#db/schema/process.ts";
import { charges } from "#db/schema/spend.ts";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import { sharedCallSlots } from "#server/store/call-slots.ts";
import { createLedger } from "#server/store/ledger.ts";
import { throughOutage } from "#server/store/outage.ts";
import { isAbandoned, openOwnQueue } from "#server/store/own-queue.ts";
import { spentToday } from "#server/store/spend.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { trustingJudge } from "#tests/support/arena.ts";
import { startCli } from "#tests/support/cli.ts";
import { writeConfig } from "#tests/support/config.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { heldBack, IN_TIME } from "#tests/support/fleet.ts";
import { killPostgres } from "#tests/support/postgres-crash.ts";
import { say, startScriptedProvider } from "#tests/support/scripted-provider.ts";
import { testVariables } from "#tests/support/variables.ts";

const NEVER = new AbortController().signal;

// It starts its Postgres again after each kill, as every command does.
const home = await createTestFolder();
const runtime = await openRuntime(readEnv(testVariables({ MELEE_HOME: home, MELEE_LOG: "error" })));
afterwards(runtime.close);
const { db } = runtime;
const isBack = () => throughOutage(() => db.execute("select"));

test("a charge is settled once Postgres is back, even if its trial has been stopped meanwhile", async () => {
  const account = { payer: "payer", seriesId: null, caps: { day: 10n ** 12n, member: null, series: null } };
  const ledger = createLedger(db, account, { runId: crypto.randomUUID() });
  const request = { item: "lab/small", least: 1n, most: 100n };
  const stopping = new AbortController();
  const [awaited, abandoned] = [
    await ledger.reserve(request, NEVER),
    await ledger.reserve(request, stopping.signal),
  ];
  const charge = { status: "replied", usage: null, price: null, cost: 30n, assumed: 30n } as const;

  killPostgres(home);
  stopping.abort();
  const [, , during] = await Promise.all([
    awaited?.settle(charge),
    abandoned?.settle(charge).catch(() => {}),
    ledger.reserve(request, NEVER),
  ]);
  await during?.settle(charge);
  await vi.waitFor(async () => expect(await spentToday(db, "payer")).toBe(90n), IN_TIME);
  expect((await db.select().from(charges)).map(({ status }) => status)).toEqual(Array(3).fill("replied"));
});

test("a provider's slot stays taken through a crash of Postgres, and comes free when its holder is killed", async () => {
  const script = `
    const { openRuntime } = await import("#server/services/open-runtime.ts");
    const { sharedCallSlots } = await import("#server/store/call-slots.ts");
    await sharedCallSlots(await openRuntime()).take("lab", 1, new AbortController().signal);
    console.log("holding");`;
  const command = [process.execPath, "--input-type=module", "--eval", script];
  const holder = startCli([], { command, variables: { MELEE_HOME: home } });
  afterwards(() => holder.stop("SIGKILL"));
  await holder.waitFor(/holding/);
  const taken = vi.fn((free: () => void) => free());
  const waiting = sharedCallSlots(runtime).take("lab", 1, NEVER).then(taken);
  await vi.waitFor(async () => expect(await db.$count(callTickets)).toBe(2), IN_TIME);

  killPostgres(home);
  await isBack();
  const renewed = () =>
    db.$client`select from call_tickets where seen_at > pg_postmaster_start_time() + '2 s'`;
  await vi.waitFor(async () => expect(await renewed()).toHaveLength(2), IN_TIME);
  expect(taken).not.toHaveBeenCalled();

  await holder.stop("SIGKILL");
  await waiting;
});

test("a command does not pass for dead after a crash of Postgres", async () => {
  const { name, close } = await openOwnQueue(db, runtime.queue, runtime.notices);
  killPostgres(home);
  await isBack();
  const abandoned = () => db.transaction((tx) => isAbandoned(tx, name));
  await vi.waitFor(async () => expect(await abandoned()).toBe(false), IN_TIME);
  await close();
  expect(await abandoned()).toBe(true);
});

test("melee battle outlives a crash of its Postgres in mid-call", async () => {
  const slow = heldBack(() => say("8"));
  const provider = await startScriptedProvider({ slow: slow.script, poor: say("5"), judge: trustingJudge });
  afterwards(provider.close);
  await writeConfig(home, provider.config());
  const args = [
    "battle",
    "Do it.",
    "--model",
    "lab/slow",
    "--model",
    "lab/poor",
    "--judge",
    "lab/judge",
    "--json",
  ];
  const command = startCli(args, { variables: { MELEE_HOME: home } });
  afterwards(() => command.stop("SIGKILL"));
  await slow.reached;

  killPostgres(home);
  slow.release();
  const { status, stdout, stderr } = await command.ended;
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ status: "judged", performance: [["lab/slow"], ["lab/poor"]] });
  expect(await db.$client`select from charges where status in ('lost', 'reserved')`).toHaveLength(0);
});
