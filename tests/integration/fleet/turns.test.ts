import { expect, test } from "vitest";
import { battles } from "#db/schema/battle.ts";
import { admitWaiting } from "#server/services/battles/admit.ts";
import { cancelBattle } from "#server/services/battles/cancel.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { OPERATOR } from "#server/services/context.ts";
import { SHARED_QUEUE } from "#server/store/queue.ts";
import { startWorker } from "#server/worker/worker.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { say } from "#tests/support/scripted-provider.ts";

const PLAYERS = { good: say("8"), poor: say("5"), third: say("3") };
const PAIR = ["lab/good", "lab/poor"];

test("one member's backlog does not hold up another's battle, and a started battle ends first", async () => {
  const arena = await startArena(PLAYERS, { concurrency: 0 });
  const other = await createTestMember(arena.runtime);
  for (let index = 0; index < 10; index++) await arena.submit({ task: `Backlog ${index}`, models: PAIR });
  const late = await arena.submit({ task: "Late", models: PAIR }, other.context);

  const worker = await startWorker(arena.runtime, { concurrency: 1 });
  afterwards(worker.stop);
  await arena.ended(late.id, other.context);
  const rows = await arena.runtime.db.select().from(battles).orderBy(battles.endedAt).limit(2);
  expect(rows).toMatchObject([
    { task: "Backlog 0", status: "judged" },
    { task: "Late", status: "judged" },
  ]);
});

test("a dead worker's job goes before its member's judges, and before a member with fewer running", async () => {
  const { db, queue } = await createTestRuntime();
  const add = (trialId: string, owner: string, priority: number) =>
    db.transaction((tx) => queue.add(tx, SHARED_QUEUE, [{ trialId, owner, priority }]));
  const takeOne = async () => (await queue.take(SHARED_QUEUE, 1))[0]?.data.trialId;
  await add("lost", "busy", -600_000_000);
  await add("running", "busy", -1);
  await queue.take(SHARED_QUEUE, 2);
  await add("judge", "busy", 500_000_000);
  await add("new", "idle", -2);

  await db.$client`
    update pgboss.job set heartbeat_on = now() + case data ->> 'trialId' when 'lost' then -1 else 1 end * interval '1 hour'
    where state = 'active'`;
  await queue.reclaim(SHARED_QUEUE);
  expect([await takeOne(), await takeOne(), await takeOne()]).toEqual(["lost", "new", "judge"]);
});

test("money that comes free is kept for the member whose turn it is, though another's battles are cheaper", async () => {
  // A pair holds $0.26, and a line-up of three $0.34.
  const arena = await startArena(PLAYERS, { concurrency: 0, limits: { dailyUsd: 0.55 } });
  const admin = { ...arena.runtime, viewer: OPERATOR };
  const cheap = (task: string) => arena.submit({ task, models: PAIR });
  const [first, second, third] = [await cheap("1"), await cheap("2"), await cheap("3")];
  const dear = await arena.submit({}, (await createTestMember(arena.runtime)).context);
  const areWaiting = (...which: { id: string }[]) =>
    Promise.all(which.map(async ({ id }) => (await getBattle(admin, { id })).cause !== null));
  expect(await areWaiting(first, second, third, dear)).toEqual([false, false, true, true]);

  await cancelBattle(admin, first);
  await admitWaiting(arena.runtime);
  expect(await areWaiting(third, await cheap("4"), dear)).toEqual([true, true, true]);

  await cancelBattle(admin, second);
  await admitWaiting(arena.runtime);
  expect(await areWaiting(third, dear)).toEqual([true, false]);

  await cancelBattle(admin, dear);
  await admitWaiting(arena.runtime);
  expect(await areWaiting(third)).toEqual([false]);
});
