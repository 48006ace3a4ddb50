import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { members } from "#db/schema/account.ts";
import { quotaSettlement, quotaUses } from "#db/schema/guard.ts";
import { describeNotRanked } from "#lib/quota/words.ts";
import { fitBoard } from "#lib/ranking/board.ts";
import { moderateDeleted } from "#server/services/admin/deleted.ts";
import { cancelBattle } from "#server/services/battles/cancel.ts";
import { deleteBattle } from "#server/services/battles/delete.ts";
import { estimateBattle } from "#server/services/battles/estimate.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { moderateBattle } from "#server/services/battles/moderate.ts";
import { exportOrderings } from "#server/services/boards/export.ts";
import { getBoard } from "#server/services/boards/get.ts";
import { getHistory } from "#server/services/boards/history.ts";
import { settleQuota } from "#server/services/quota/settle.ts";
import { holdOpen } from "#server/store/open-servers.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { type ArenaOptions, startArena } from "#tests/support/arena.ts";
import { record, resultOf, times } from "#tests/support/results.ts";
import { hang, say } from "#tests/support/scripted-provider.ts";

const PLAYERS = { good: say("Done. 8"), poor: say("Done. 3"), alias: say("Done. 8"), slow: hang() };
const LINE_UP = { models: ["lab/good", "lab/poor"], judge: "lab/judge" };
const PATIENTLY = { timeout: 50_000 };
const PRICE = { input: 1, output: 1 };
const MODELS = {
  "lab/good": { price: PRICE, canonical: "good" },
  "lab/alias": { price: PRICE, canonical: "good" },
  "lab/poor": { price: PRICE, canonical: "poor" },
};

async function start(options: ArenaOptions = {}) {
  const arena = await startArena(PLAYERS, { models: MODELS, ...options });
  const { member } = arena;
  async function submitAndCancel(count: number, draft = {}, context = member.context) {
    const ids: string[] = [];
    while (ids.length < count) {
      const { id } = await arena.submit({ ...LINE_UP, task: crypto.randomUUID(), ...draft }, context);
      ids.push((await cancelBattle(context, { id })).id);
    }
    return ids;
  }
  const estimate = (context = member.context) => estimateBattle(context, { ...LINE_UP, taskCharacters: 10 });
  return { ...arena, submitAndCancel, estimate };
}

test("a battle past the quota is off the boards until everyone else's have grown, whatever an admin restores", async () => {
  const { runtime, member, run, submitAndCancel, estimate } = await start();
  const admin = await createTestMember(runtime, "admin");
  runtime.config.site.quota = true;
  const first = await run(LINE_UP);
  await submitAndCancel(4, { models: [...LINE_UP.models, "lab/slow"] });
  expect(await estimate()).toMatchObject({ notRankedBecause: "excluded" });
  const { id, ...sixth } = await run({ ...LINE_UP, task: "Another task." });
  expect([first.ranked, sixth.ranked, sixth.notRankedBecause]).toEqual([true, false, "excluded"]);
  expect(describeNotRanked(sixth)).toMatch(/^It is past its member's quota/);

  /** Whether the battle counts, and how many do, by each thing that shows it. */
  async function expectCounted(ranked: boolean, battles: number) {
    await expect.poll(() => settleQuota(runtime), PATIENTLY).toBe(false);
    expect((await getBattle(member.context, { id })).ranked).toBe(ranked);
    const asked = { kind: "performance", query: {} } as const;
    const exported = [...(await exportOrderings(member.context, { ...asked, format: "jsonl" }))].join("");
    const orderings = exported
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([exported.includes(id), orderings.length]).toEqual([ranked, battles]);
    expect(await getBoard(member.context, "performance", {})).toMatchObject(fitBoard(orderings));
    const { steps } = await getHistory(member.context, { ...asked, models: ["good"] });
    expect(steps.at(-1)?.battles).toBe(battles);
  }
  await expectCounted(false, 1);
  expect((await getBoard(member.context, "performance", { mine: true })).battles).toBe(2);

  await moderateBattle(admin.context, { id, state: "hidden", reason: "To look at." });
  await moderateBattle(admin.context, { id, state: null, reason: "It is fine." });
  await expectCounted(false, 1);

  const others = times(120, () => resultOf("good > poor"));
  await record(runtime, ...others);
  // This once, it is left to the worker.
  await expect.poll(async () => (await getBattle(member.context, { id })).ranked, PATIENTLY).toBe(true);
  await expectCounted(true, 122);

  await moderateDeleted(admin.context, { id: others[0].battleId, state: "excluded", reason: "Rigged." });
  await expectCounted(false, 120);

  await moderateBattle(admin.context, { id, state: "excluded", reason: "Rigged too." });
  await record(runtime, resultOf("good > poor"));
  await expectCounted(false, 121);
  expect(await runtime.db.$count(quotaUses, eq(quotaUses.past, true))).toBe(0);
  await moderateBattle(admin.context, { id, state: null, reason: "It was not." });
  await expectCounted(true, 122);
});

test("cancelling, deleting, another provider and a new account at the same mailbox win nothing back", async () => {
  const { runtime, member, submitAndCancel, estimate } = await start({ concurrency: 0 });
  await holdOpen(runtime.db, crypto.randomUUID());
  const ids = [
    ...(await submitAndCancel(2)),
    ...(await submitAndCancel(2, { models: ["lab/alias", "lab/poor"] })),
  ];
  expect(await estimate()).toMatchObject({
    notRankedBecause: null,
    quota: ["good", "poor"].map((model) => ({ model, used: 4, allowed: 5 })),
  });

  for (const id of [...ids, ...(await submitAndCancel(1))]) await deleteBattle(member.context, { id });
  await runtime.db.delete(members).where(eq(members.id, member.id));
  const again = await createTestMember(runtime);
  expect((await estimate(again.context)).notRankedBecause).toBeNull();
  const email = member.email.replace("@", "+again@");
  await runtime.db.update(members).set({ email }).where(eq(members.id, again.id));
  expect((await estimate(again.context)).notRankedBecause).toBe("excluded");

  await record(runtime, ...times(200, () => resultOf("good > other")));
  await settleQuota(runtime);
  expect((await estimate(again.context)).quota).toEqual([
    { model: "good", used: 5, allowed: 10 },
    { model: "poor", used: 5, allowed: 5 },
  ]);
});

test("there is no quota on an arena that is not open, nor for admins or battles that could not count", async () => {
  const { runtime, submitAndCancel, estimate } = await start({ concurrency: 0 });
  const admin = await createTestMember(runtime, "admin");
  await submitAndCancel(1);
  expect((await estimate()).quota).toBeNull();

  await holdOpen(runtime.db, crypto.randomUUID());
  await submitAndCancel(1, {}, admin.context);
  await submitAndCancel(1, { private: true });
  await submitAndCancel(1, { timeoutSeconds: 5 });
  await record(runtime, resultOf("good > poor"));
  expect(await settleQuota(runtime)).toBe(false);
  expect([await runtime.db.$count(quotaUses), await runtime.db.$count(quotaSettlement)]).toEqual([0, 0]);
});

test("of battles submitted at once, only the earliest five are within the quota", async () => {
  const { runtime, submit } = await start({ concurrency: 0 });
  runtime.config.site.quota = true;
  await Promise.all(times(8, (at) => submit({ ...LINE_UP, task: `Task ${at}.` })));
  const uses = await runtime.db.select().from(quotaUses).orderBy(quotaUses.number);
  expect(uses.map(({ past }) => past)).toEqual(times(8, (at) => at >= 5));
});
