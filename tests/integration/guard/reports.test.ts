import { expect, test } from "vitest";
import { battleReports } from "#db/schema/guard.ts";
import { listAudit } from "#server/services/admin/audit.ts";
import { deleteBattle } from "#server/services/battles/delete.ts";
import { moderateBattle } from "#server/services/battles/moderate.ts";
import { dismissReports } from "#server/services/reports/dismiss.ts";
import { reportBattle } from "#server/services/reports/file.ts";
import { getOwnReport } from "#server/services/reports/own.ts";
import { countReportedBattles, listReportedBattles } from "#server/services/reports/queue.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { startArena } from "#tests/support/arena.ts";
import { times } from "#tests/support/results.ts";
import { say } from "#tests/support/scripted-provider.ts";

const SPAM = { reason: "spam" } as const;

async function start() {
  const arena = await startArena({ good: say("Done. 8"), poor: say("Done. 3") }, { concurrency: 0 });
  const admin = await createTestMember(arena.runtime, "admin");
  const [rae, sam] = await Promise.all(times(2, () => createTestMember(arena.runtime)));
  return { ...arena, admin, rae, sam };
}

test("a member reports someone else's battle once, and only admins learn of it", async () => {
  const { member, admin, rae, submit, rest } = await start();
  const { id } = await submit();
  const secret = await submit({ private: true });
  const report = async (battle: string, headers: HeadersInit, body: object = SPAM) =>
    (await rest(`/battles/${battle}/report`, { method: "POST", headers, body: JSON.stringify(body) })).status;
  const seenByOwner = async () => (await rest(`/battles/${id}`, member)).text();
  const before = await seenByOwner();

  expect(await report(id, {})).toBe(401);
  expect(await report(id, member.headers)).toBe(409);
  expect(await report(secret.id, rae.headers)).toBe(404);
  for (const bad of [
    {},
    { reason: "dull" },
    { reason: "other" },
    { ...SPAM, note: "\0" },
    { ...SPAM, note: "a".repeat(1001) },
  ]) {
    expect(await report(id, rae.headers, bad), JSON.stringify(bad)).toBe(400);
  }
  expect(await report(id, rae.headers, { reason: "other", note: " <b>'s key " })).toBe(201);
  expect(await report(id, rae.headers)).toBe(409);

  expect(await seenByOwner()).toBe(before);
  expect(await getOwnReport(member.context, { id })).toEqual({ status: "none" });
  expect(await getOwnReport(rae.context, { id })).toEqual({ status: "made" });
  expect((await rest("/reports", member)).status).toBe(403);
  expect(await (await rest("/reports", admin)).json()).toMatchObject({
    total: 1,
    battles: [
      {
        id,
        owner: { email: member.email },
        reports: [{ reason: "other", note: "<b>'s key", reporter: rae.email }],
      },
    ],
  });
});

test("a battle leaves the queue when an admin decides, and comes back with a new report", async () => {
  const { runtime, member, admin, rae, sam, submit } = await start();
  const [mild, grave] = [await submit(), await submit({}, admin.context)];
  await reportBattle(rae.context, { id: mild.id, ...SPAM });
  for (const { context } of [rae, sam]) await reportBattle(context, { id: grave.id, reason: "harmful" });
  expect((await listReportedBattles(admin.context)).battles).toMatchObject([
    { id: grave.id, count: 2, reports: [{ reporter: null }, { reporter: null }] },
    { id: mild.id, count: 1, reports: [{ reporter: rae.email }] },
  ]);

  await expect(dismissReports(member.context, mild)).rejects.toMatchObject({ code: "forbidden" });
  expect(await dismissReports(admin.context, mild)).toEqual({ dismissed: 1 });
  expect(await dismissReports(admin.context, mild)).toEqual({ dismissed: 0 });
  await moderateBattle(admin.context, { id: grave.id, state: "hidden", reason: "Harmful." });
  expect(await countReportedBattles(admin.context)).toBe(0);
  expect((await listAudit(admin.context, { topic: "battles" })).entries).toMatchObject([
    { action: "battle.hidden", battleId: grave.id },
    { action: "battle.cleared", battleId: mild.id, actor: admin.email, detail: "1 report." },
  ]);

  await expect(reportBattle(rae.context, { id: mild.id, ...SPAM })).rejects.toThrow("already");
  await reportBattle(sam.context, { id: mild.id, ...SPAM });
  expect((await listReportedBattles(admin.context)).battles).toMatchObject([
    { id: mild.id, count: 1, reports: [{ reporter: sam.email }] },
  ]);
  await deleteBattle(member.context, mild);
  expect(await runtime.db.$count(battleReports)).toBe(2);
});

test("a member can report only so many battles in a while", async () => {
  const { runtime, rae, submit } = await start();
  runtime.config.rateLimits.report = { count: 1, seconds: 3600 };
  const report = async () =>
    reportBattle({ ...rae.context, client: "loopback" }, { id: (await submit()).id, ...SPAM });
  await report();
  await expect(report()).rejects.toMatchObject({ code: "rate_limited" });
});
