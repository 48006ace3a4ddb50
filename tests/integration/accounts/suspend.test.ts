import { expect, test } from "vitest";
import { deleteAccount } from "#server/services/accounts/delete.ts";
import { createInvitation } from "#server/services/accounts/invite.ts";
import { findLink } from "#server/services/accounts/links.ts";
import { createPasswordLink } from "#server/services/accounts/password-link.ts";
import { identifySession } from "#server/services/accounts/session.ts";
import { setRole } from "#server/services/accounts/set-role.ts";
import { signIn } from "#server/services/accounts/sign-in.ts";
import { signUp } from "#server/services/accounts/sign-up.ts";
import { reinstateMember, suspendMember } from "#server/services/accounts/suspend.ts";
import { cancelWorkOfSuspended } from "#server/services/accounts/unfinished.ts";
import { listAudit } from "#server/services/admin/audit.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { moderateBattle } from "#server/services/battles/moderate.ts";
import { getBoard } from "#server/services/boards/get.ts";
import { OPERATOR } from "#server/services/context.ts";
import { getEconomy } from "#server/services/economy/get.ts";
import { readSentTasks } from "#server/services/economy/read-tasks.ts";
import { startEconomy } from "#server/services/economy/start.ts";
import { getSeries } from "#server/services/series/get.ts";
import { startBakeoff } from "#server/services/series/start-bakeoff.ts";
import { getRun } from "#server/services/suites/get.ts";
import { startRun } from "#server/services/suites/start.ts";
import { createToken, createTokenFor } from "#server/services/tokens/create.ts";
import { createTestMember, givePassword } from "#tests/support/accounts.ts";
import { startArena } from "#tests/support/arena.ts";
import { createTestFolder, createTestRuntime } from "#tests/support/database.ts";
import { taskLines } from "#tests/support/economy.ts";
import { say } from "#tests/support/scripted-provider.ts";
import { wordScenario, writeSuite } from "#tests/support/suites.ts";

const PLAYERS = { good: say("Done. 8"), poor: say("Done. 3") };
const password = "a long password";
const reason = "Slanted tasks.";

test("a suspension shuts a member out, says why, cannot be shed, and can be lifted", async () => {
  const { runtime, member, rest } = await startArena(PLAYERS, { concurrency: 0 });
  const { id, email } = member;
  const visitor = { ...runtime, viewer: null };
  const admin = await createTestMember(runtime, "admin");
  const post = (path: string, body: object) =>
    rest(path, { method: "POST", headers: admin.headers, body: JSON.stringify(body) });
  await givePassword(runtime, member, password);
  const sessionId = String(await signIn(visitor, { email, password }));

  expect((await post(`/members/${id}/suspend`, { reason: " " })).status).toBe(400);
  expect((await post("/members/nobody/suspend", { reason })).status).toBe(404);
  expect(await (await post(`/members/${id}/suspend`, { reason })).json()).toMatchObject({
    suspension: { reason },
  });

  expect(await identifySession(runtime, sessionId)).toBeNull();
  const byToken = await rest("/battles", { headers: member.headers });
  expect([byToken.status, await byToken.text()]).toEqual([403, expect.stringContaining(reason)]);
  await expect(signIn(visitor, { email, password })).rejects.toThrow(reason);
  expect(await signIn(visitor, { email, password: "a guess" })).toBeNull();
  await expect(deleteAccount(member.context, { password })).rejects.toThrow("suspended");
  await expect(createToken(member.context, { name: "in flight" })).rejects.toThrow("suspended");
  await expect(signUp(visitor, { email, password })).rejects.toMatchObject({ code: "conflict" });
  await expect(createTokenFor(admin.context, { email, name: "new", admin: true })).rejects.toThrow(
    "suspended",
  );
  const found = await (await rest(`/members?search=${email}`, { headers: admin.headers })).json();
  expect(found).toMatchObject({ total: 1, members: [{ id, role: "member", suspension: { reason } }] });

  expect(await (await post(`/members/${id}/reinstate`, {})).json()).toMatchObject({ suspension: null });
  expect((await rest("/battles", { headers: member.headers })).status).toBe(200);
  expect(await identifySession(runtime, sessionId)).toBeNull();
  expect(await signIn(visitor, { email, password })).not.toBeNull();
  expect((await listAudit(admin.context, { topic: "members" })).entries.slice(0, 2)).toMatchObject([
    { action: "member.reinstated", actor: admin.email, subject: email },
    { action: "member.suspended", actor: admin.email, subject: email, detail: reason },
  ]);
});

test("one admin is left when two suspend each other at once, and nobody suspends themselves", async () => {
  const runtime = await createTestRuntime();
  const [first, second] = [
    await createTestMember(runtime, "admin"),
    await createTestMember(runtime, "admin"),
  ];
  for (const admin of [first, second]) await givePassword(runtime, admin, password);
  await expect(suspendMember(first.context, { id: first.id, reason })).rejects.toThrow("yourself");

  const outcomes = await Promise.allSettled([
    suspendMember(first.context, { id: second.id, reason }),
    suspendMember(second.context, { id: first.id, reason }),
  ]);
  expect(outcomes.filter(({ status }) => status === "rejected")).toMatchObject([
    { reason: { message: expect.stringContaining("only admin") } },
  ]);
});

test("the links that an admin handed out stop working when they are suspended or demoted", async () => {
  const runtime = await createTestRuntime();
  const operator = { ...runtime, viewer: OPERATOR };
  const works = async (path: string) => (await findLink(runtime.db, path.replace(/.*=/, ""))) !== null;

  for (const remove of [
    (id: string) => suspendMember(operator, { id, reason }),
    (id: string) => setRole(operator, { id, role: "member" }),
  ]) {
    const [leaving, staying] = [
      await createTestMember(runtime, "admin"),
      await createTestMember(runtime, "admin"),
    ];
    await createInvitation(leaving.context, { email: "guest@example.com" });
    const links = [
      await createPasswordLink(leaving.context, staying),
      await createInvitation(leaving.context, { email: "alias@example.com" }),
      await createInvitation(staying.context, { email: "guest@example.com" }),
    ];
    await remove(leaving.id);
    expect(await Promise.all(links.map(works))).toEqual([false, false, true]);
  }
});

test("a suspension cancels all that the member has unfinished, and workers catch what slips past it", async () => {
  const { runtime, member, submit } = await startArena(PLAYERS, { concurrency: 0 });
  const operator = { ...runtime, viewer: OPERATOR };
  const { context } = member;
  const cast = { models: ["lab/good", "lab/poor"], judge: "lab/judge" };
  const path = await writeSuite(await createTestFolder(), { pear: wordScenario("pear", { files: {} }) });
  runtime.config.suites.words = { path, holdout: false };
  const files = [{ path: "tasks.jsonl", content: Buffer.from(taskLines(1)) }];

  const battle = await submit();
  const bakeoff = await startBakeoff(context, { ...cast, tasks: ["A task."], budgetUsd: 9 });
  const game = await startEconomy(context, cast, await readSentTasks(context, { files }));
  const run = await startRun(context, { suite: "words", model: "lab/good", trials: 1 });
  const anothers = await submit({}, (await createTestMember(runtime)).context);

  await suspendMember(operator, { id: member.id, reason });
  const theirs = [
    getBattle(operator, battle),
    getSeries(operator, bakeoff),
    getEconomy(operator, game),
    getRun(operator, run),
  ];
  expect(await Promise.all(theirs)).toMatchObject(Array(4).fill({ status: "cancelled" }));

  const inFlight = await submit();
  await cancelWorkOfSuspended(runtime);
  expect((await getBattle(operator, inFlight)).status).toBe("cancelled");
  expect((await getBattle(operator, anothers)).status).not.toBe("cancelled");
});

test("an admin can take their battles off the boards, and lifting restores only those", async () => {
  const { runtime, member, run } = await startArena(PLAYERS);
  const operator = { ...runtime, viewer: OPERATOR };
  const { id } = member;
  const counted = async () => (await getBoard(operator, "performance", {})).battles;
  const [fair, unfair] = await Promise.all([run({ task: "One." }), run({ task: "Two." })]);
  await moderateBattle(operator, { id: unfair.id, state: "excluded", reason: "It names a winner." });

  await suspendMember(operator, { id, reason });
  await expect.poll(counted).toBe(1);
  await suspendMember(operator, { id, reason, excludeBattles: true });
  await expect.poll(counted).toBe(0);
  expect(JSON.stringify(await getBattle({ ...runtime, viewer: null }, fair))).not.toContain(reason);

  await reinstateMember(operator, { id, restoreBattles: true });
  await expect.poll(counted).toBe(1);
  expect((await getBattle(operator, unfair)).notRankedBecause).toBe("excluded");
});
