import { expect, test } from "vitest";
import { charges, holds } from "#db/schema/spend.ts";
import { fromUsd, toUsd } from "#lib/pricing/money.ts";
import { estimateBattle } from "#server/services/battles/estimate.ts";
import { spentToday } from "#server/store/spend.ts";
import { startWorker } from "#server/worker/worker.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena, trustingJudge } from "#tests/support/arena.ts";
import { anotherRuntime } from "#tests/support/fleet.ts";
import { call, type Script, steps } from "#tests/support/scripted-provider.ts";

/** Two cents a call, at the default test price. */
const usage = { input: 1000, output: 1800 };
const worker = (answer: string) =>
  steps({ ...call("exec", { command: "true" }), usage }, { text: answer, usage });
const PAIR = { good: worker("8"), poor: worker("5") };

test("50 battles at once on two workers spend at most a $1 cap, most of it on verdicts", async ({
  annotate,
}) => {
  // The provider's own count, in millionths of a dollar, by battle.
  const billed = Array.from({ length: 50 }, () => 0);
  const billing =
    (script: Script, tokens = usage): Script =>
    async (conversation) => {
      billed[Number(/Task (\d+)/.exec(conversation.task)?.[1])] += tokens.input * 2 + tokens.output * 10;
      return { ...(await script(conversation)), usage: tokens };
    };
  const judge = billing(trustingJudge, { input: 3000, output: 400 });
  const players = { good: billing(PAIR.good), poor: billing(PAIR.poor), judge };
  const arena = await startArena(players, { limits: { dailyUsd: 1 }, concurrency: 0 });
  const members = await Promise.all([1, 2, 3, 4, 5].map(() => createTestMember(arena.runtime)));
  const submitted = await Promise.all(
    billed.map((_, index) => arena.submit({ task: `Task ${index}` }, members[index % 5].context)),
  );
  expect(submitted.some(({ cause }) => cause?.includes("waiting for room"))).toBe(true);
  for (const runtime of [arena.runtime, await anotherRuntime(arena.runtime)]) {
    afterwards((await startWorker(runtime, { concurrency: 3 })).stop);
  }
  const battles = await Promise.all(submitted.map(({ id }) => arena.ended(id)));

  const usd = (amounts: number[]) => amounts.reduce((sum, amount) => sum + amount, 0) / 1e6;
  const judged = billed.filter((_, index) => battles[index].status === "judged");
  const [spent, share] = [usd(billed), usd(judged) / usd(billed)];
  await annotate(
    `Spent $${spent}, ${(100 * share).toFixed(0)}% of it on the ${judged.length} that were judged.`,
  );
  expect(spent).toBeLessThanOrEqual(1);
  expect(share).toBeGreaterThanOrEqual(0.7);
  // The cap bound, and it was used: refusing nearly everything would pass the two above.
  expect((50 * usd(judged)) / judged.length).toBeGreaterThan(4);
  expect(usd(judged)).toBeGreaterThanOrEqual(0.7);
  for (const { status, cause } of battles)
    if (status !== "judged") expect(cause).toContain("this arena's daily cap");

  const { db } = arena.runtime;
  const counted = (await db.select().from(charges)).reduce((sum, charge) => sum + charge.counted, 0n);
  const shown = battles.flatMap(({ judge, entries }) =>
    [judge, ...entries].map(({ costUsd }) => fromUsd(costUsd ?? 0)),
  );
  expect([await spentToday(db), counted, shown.reduce((sum, cost) => sum + cost)]).toEqual(
    Array(3).fill(fromUsd(spent)),
  );
  expect(await db.select().from(holds)).toEqual([]);
});

test("a battle that cannot fit a member's cap is refused whole, and an admin is exempt", async () => {
  const arena = await startArena(PAIR, { limits: { memberDailyUsd: 0.05 }, concurrency: 0 });
  await expect(arena.submit()).rejects.toMatchObject({
    code: "cap_reached",
    message: expect.stringContaining("$0.05 is left of your daily cap"),
  });
  expect(await arena.runtime.db.$client`select from runs`).toHaveLength(0);

  const admin = await createTestMember(arena.runtime, "admin");
  expect(await arena.submit({}, admin.context)).toMatchObject({ status: "queued", cause: null });
});

test("a shared cap that runs out in mid-battle is no model's loss", async () => {
  const endless = { ...call("exec", { command: "true" }), usage };
  const arena = await startArena({ good: worker("8"), endless }, { limits: { dailyUsd: 0.5 } });
  const battle = await arena.run();

  expect(battle).toMatchObject({ ranked: false, entries: { 1: { outcome: "cancelled", quality: null } } });
  expect(battle.entries[1]?.detail).toContain("spending cap");
  expect(toUsd(await spentToday(arena.runtime.db))).toBeLessThanOrEqual(0.5);
});

test("a reply that was cut only by another call's reservation is asked for again", async () => {
  const reserved = Promise.withResolvers<void>();
  const wasCut = Promise.withResolvers<void>();
  const holder: Script = async () => {
    reserved.resolve();
    await wasCut.promise;
    return { text: "5", usage };
  };
  const writer: Script = async ({ step, request }) => {
    if (step === 0) return reserved.promise.then(() => call("exec", { command: "true" }));
    if (JSON.stringify(request).includes(":32000")) return { text: "8", usage };
    wasCut.resolve();
    return { text: "Half of", finishReason: "length", usage };
  };
  const prices = { holder: { input: 0, output: 5 }, judge: { input: 0, output: 1 } };
  const arena = await startArena({ holder, writer }, { limits: { dailyUsd: 0.45 }, prices });
  expect((await arena.run()).entries[1]).toMatchObject({ outcome: "finished", answer: "8" });
});

test("a member cannot raise an entry's budget above the operator's", async () => {
  const arena = await startArena(PAIR, { concurrency: 0 });
  await expect(arena.submit({ budgetUsd: 6 })).rejects.toThrow("$5.00 at most");
});

test("the estimate learns from a model's own battles", async () => {
  const arena = await startArena(
    { good: { text: "8", usage: { input: 1, output: 1 } }, free: worker("5") },
    { prices: { free: null } },
  );
  const draft = { taskCharacters: 12, models: ["lab/good", "lab/free"], judge: "lab/judge" };
  const before = await estimateBattle(arena.member.context, draft);
  await arena.run();
  const after = await estimateBattle(arena.member.context, draft);

  expect(before).toMatchObject({ entries: { 1: { costUsd: null } }, mostUsd: 15, notRankedBecause: null });
  expect(after.entries[0]?.costUsd).toBeCloseTo((before.entries[0]?.costUsd ?? 0) / 2, 3);
});
