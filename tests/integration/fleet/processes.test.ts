import { expect, test, vi } from "vitest";
import { watchBattle } from "#server/services/battles/watch.ts";
import { checkProcesses } from "#server/services/doctor/processes.ts";
import { attend } from "#server/services/processes/attend.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { createLedger } from "#server/store/ledger.ts";
import { spentToday } from "#server/store/spend.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { writeConfig } from "#tests/support/config.ts";
import { createTestFolder, createTestRuntime } from "#tests/support/database.ts";
import { anotherRuntime } from "#tests/support/fleet.ts";
import { say } from "#tests/support/scripted-provider.ts";

const WORKER = { name: "worker", runsTrials: true } as const;

/** What the first process logs once it has seen the second. */
async function warningsOf(runtime: Runtime, other: Runtime): Promise<string[]> {
  const warn = vi.spyOn(runtime.log, "warn").mockImplementation(() => {});
  const [first, second] = [attend(runtime, WORKER), attend(other, WORKER)];
  for (const process of [first, second, second, first, first]) await process.checkIn();
  await first.leave();
  afterwards(second.leave);
  return warn.mock.calls.map(([message]) => String(message));
}

test("processes that share a home have nothing to say of each other, and leave nothing behind", async () => {
  const runtime = await createTestRuntime();
  const attendance = attend(runtime, WORKER);
  await attendance.checkIn();
  await attendance.leave();
  expect([await checkProcesses(runtime), await Array.fromAsync(runtime.blobs.list())]).toEqual([[], []]);

  expect(await warningsOf(runtime, await anotherRuntime(runtime))).toEqual([]);
  expect(await checkProcesses(runtime)).toMatchObject([{ status: "ok" }]);
});

test("a process with another home is warned of, once, for its secret, sandbox, settings and files", async () => {
  const runtime = await createTestRuntime({ config: { limits: { steps: 9, dailyUsd: 5 } } });
  const home = await createTestFolder();
  await writeConfig(home, {
    limits: { dailyUsd: 5, steps: 9 },
    categories: ["law"],
    worker: { drainSeconds: 1 },
  });
  const other = await anotherRuntime(runtime, { MELEE_HOME: home, MELEE_SANDBOX: "vm" });
  other.log.level = "silent";

  expect(await warningsOf(runtime, other)).toEqual([
    expect.stringMatching(/^The worker \d+ on .* has another secret.*the same MELEE_SECRET\.$/),
    expect.stringMatching(/runs trials in vm with .*, and this one in namespace with/),
    expect.stringContaining("has other settings for categories. "),
    expect.stringContaining("keeps its files where this one cannot read them"),
  ]);
  expect((await checkProcesses(runtime)).map(({ status }) => status)).toEqual(["problem", "note", "problem"]);
  expect(JSON.stringify(await runtime.db.$client`select * from processes`)).not.toContain(other.secret);
});

test("a viewer on one runtime sees a battle that was submitted on a second and is run by a third", async () => {
  // It talks until the viewer has heard it.
  const talker = { text: "word ".repeat(600), seconds: 60 };
  const arena = await startArena({ talker, poor: say("5") }, { concurrency: 0 });
  const { id } = await arena.submit();
  const viewer = { ...(await anotherRuntime(arena.runtime)), viewer: null };
  const events = await watchBattle(viewer, { id, deltas: true, signal: new AbortController().signal });
  expect((await events.next()).value).toMatchObject({ type: "battle.queued" });
  afterwards((await startWorker(await anotherRuntime(arena.runtime))).stop);

  const seen: string[] = [];
  for await (const event of events) {
    seen.push(event.type);
    if (event.type === "text.delta" && event.text.includes("word")) break;
  }
  expect(seen).toContain("battle.planned");
  expect(seen.at(-1)).toBe("text.delta");
});

test("a charge that is settled again, as after a commit whose answer was lost, counts once", async () => {
  const { db } = await createTestRuntime();
  const onSettled = vi.fn(async () => {});
  const account = { payer: "operator", seriesId: null, caps: { day: 1000n, member: null, series: null } };
  const ledger = createLedger(db, account, { runId: crypto.randomUUID() }, onSettled);
  const reservation = await ledger.reserve(
    { item: "lab/small", least: 1n, most: 100n },
    new AbortController().signal,
  );
  const charge = { status: "replied", usage: null, price: null, cost: 30n, assumed: 30n } as const;
  await reservation?.settle(charge);
  await reservation?.settle(charge);
  expect([await spentToday(db), onSettled.mock.calls.length]).toEqual([30n, 1]);
});
