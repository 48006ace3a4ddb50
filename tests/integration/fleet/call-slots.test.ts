import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { callTickets } from "#db/schema/process.ts";
import { Slots } from "#server/engine/gateway/slots.ts";
import { sharedCallSlots, sweepCallTickets } from "#server/store/call-slots.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena, trustingJudge } from "#tests/support/arena.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { anotherRuntime, IN_TIME } from "#tests/support/fleet.ts";
import type { Script } from "#tests/support/scripted-provider.ts";

const NEVER = new AbortController().signal;

test("two workers keep to one limit of calls at once", async () => {
  const calls = { open: 0, most: 0 };
  const player: Script = async () => {
    calls.most = Math.max(calls.most, ++calls.open);
    await sleep(100);
    calls.open--;
    return { text: "5" };
  };
  const arena = await startArena(
    { a: player, b: player, c: player, d: player, judge: trustingJudge },
    { concurrency: 0 },
  );
  for (const runtime of [arena.runtime, await anotherRuntime(arena.runtime)]) {
    Object.assign(runtime.config.providers.lab, { concurrency: 1 });
    afterwards((await startWorker(runtime, { concurrency: 2 })).stop);
  }
  expect(await arena.run()).toMatchObject({ status: "judged" });
  expect(calls.most).toBe(1);
});

test("calls go in the order that they came, more can wait than there are connections, and one may leave", async () => {
  const runtime = await createTestRuntime();
  const processes = [sharedCallSlots(runtime), sharedCallSlots(await anotherRuntime(runtime))];
  const tickets = (count: number) =>
    vi.waitFor(async () => expect(await runtime.db.$count(callTickets)).toBe(count), IN_TIME);
  const freeFirst = await processes[0].take("lab", 1, NEVER);
  const leaving = new AbortController();
  const left = processes[1].take("lab", 1, leaving.signal);
  await tickets(2);

  const [came, went, waits]: [number[], number[], Promise<void>[]] = [[], [], []];
  for (let call = 0; call < 22; call++) {
    came.push(call);
    waits.push(
      processes[call % 2].take("lab", 1, NEVER).then((free) => {
        went.push(call);
        free();
      }),
    );
    await tickets(call + 3);
  }
  (await processes[0].take("another provider", 1, NEVER))();
  leaving.abort(new Error("Cancelled"));
  await expect(left).rejects.toThrow("Cancelled");
  expect(went).toEqual([]);

  freeFirst();
  await Promise.all(waits);
  expect(went).toEqual(came);
  await tickets(0);
});

test("a dead process's ticket is swept away, and a call that has lost its own draws another", async () => {
  const runtime = await createTestRuntime();
  const { db } = runtime;
  const [slots, taken] = [sharedCallSlots(runtime), vi.fn((free: () => void) => free())];
  const tickets = (count: number) =>
    vi.waitFor(async () => expect(await db.$count(callTickets)).toBe(count), IN_TIME);
  const free = await slots.take("lab", 1, NEVER);
  await db.insert(callTickets).values({ id: crypto.randomUUID(), provider: "lab", seenAt: new Date(0) });
  await vi.waitFor(async () => {
    await sweepCallTickets(db);
    expect(await db.$count(callTickets)).toBe(1);
  }, IN_TIME);

  const waiting = slots.take("lab", 1, NEVER).then(taken);
  await tickets(2);
  await db.$client`delete from call_tickets where place = (select max(place) from call_tickets)`;
  await tickets(2);
  expect(taken).not.toHaveBeenCalled();
  free();
  await waiting;
});

test("a provider with no limit draws no ticket", async () => {
  const take = vi.fn();
  const provider = { name: "lab", api: "openai-chat", baseUrl: "", apiKey: null, concurrency: null } as const;
  (await new Slots({ take }).take(provider, NEVER))();
  expect(take).not.toHaveBeenCalled();
});
