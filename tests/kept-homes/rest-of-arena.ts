import { createInvitation } from "#server/services/accounts/invite.ts";
import { hashPassword } from "#server/services/accounts/password-hash.ts";
import { startSession } from "#server/services/accounts/session.ts";
import { signInThrough } from "#server/services/accounts/sign-in-through.ts";
import { addMember } from "#server/services/accounts/sign-up.ts";
import { suspendMember } from "#server/services/accounts/suspend.ts";
import { changeRules } from "#server/services/admin/rules.ts";
import { deleteBattle } from "#server/services/battles/delete.ts";
import { moderateBattle } from "#server/services/battles/moderate.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { viewBattle } from "#server/services/battles/view.ts";
import { hireCoworker } from "#server/services/coworker/hire.ts";
import { declareModel } from "#server/services/models/declare.ts";
import { settleQuota } from "#server/services/quota/settle.ts";
import { importReported } from "#server/services/reported/import.ts";
import { reportBattle } from "#server/services/reports/file.ts";
import { findOlder, removePart } from "#server/services/retention/remove.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { requestSecondLook } from "#server/services/second-looks/request.ts";
import { getSeries } from "#server/services/series/get.ts";
import { startBakeoff } from "#server/services/series/start-bakeoff.ts";
import { castVote } from "#server/services/votes/cast.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { endOfBattle, type fillArena, LINE_UP, textFile, until } from "#tests/support/full-arena.ts";
import { REPORTED_CSV } from "#tests/support/reported.ts";

/** Stores one of each thing that `fillArena` does not, and gives the REST paths that show them. */
export async function fillTheRest(
  runtime: Runtime,
  { admin, member, battle }: Awaited<ReturnType<typeof fillArena>>,
) {
  const play = async (order: object) =>
    endOfBattle(runtime, (await submitBattle(member.context, { task: "", ...LINE_UP, ...order })).id);

  await play({
    task: "Check and report.",
    setUp: "echo ready > ready.txt",
    reference: "A report.",
    checks: [{ type: "file", path: "out/report.md" }],
    skills: [
      textFile("tidy/SKILL.md", "---\nname: tidy\ndescription: Keeps a report tidy.\n---\nBe brief.\n"),
    ],
  });
  await play({ task: "Its judge gives no verdict.", judge: "lab/mute" });
  await moderateBattle(admin.context, {
    id: (await play({ task: "Excluded." })).id,
    state: "excluded",
    reason: "A test.",
  });
  await deleteBattle(
    member.context,
    await play({ task: "Deleted.", files: [textFile("gone.txt", "Gone.")] }),
  );

  const voter = await createTestMember(runtime);
  await castVote(voter.context, { id: battle.id, ranking: [[1], [2]] });
  await viewBattle((await createTestMember(runtime)).context, battle);
  await requestSecondLook(member.context, battle);
  await until(
    () => viewBattle(admin.context, battle),
    ({ secondLook }) => secondLook?.status !== "running",
  );

  const series = await startBakeoff(member.context, {
    ...LINE_UP,
    tasks: ["One of a series."],
    budgetUsd: 5,
  });
  await until(
    () => getSeries(member.context, series),
    ({ status }) => status !== "running",
  );

  await hireCoworker(admin.context, { model: "lab/earner", judge: "lab/grader" });
  await importReported(admin.context, { name: "cards.csv", file: new Blob([REPORTED_CSV]) });
  await declareModel(admin.context, { id: "stored/extra", settings: { price: { input: 1, output: 2 } } });
  await changeRules(admin.context, { limits: { dailyUsd: 75 }, categories: ["legal"] });
  await createInvitation(admin.context, { email: "invited@example.com" });
  await addMember(runtime.db, {
    email: "reader@example.com",
    passwordHash: await hashPassword("a kept password"),
  });
  await startSession(runtime.db, member.id);

  const { config } = runtime;
  const underQuota = { ...voter.context, config: { ...config, site: { ...config.site, quota: true } } };
  await endOfBattle(runtime, (await submitBattle(underQuota, { task: "Under a quota.", ...LINE_UP })).id);
  await settleQuota(runtime);
  await reportBattle(voter.context, { id: battle.id, reason: "other", note: "A test." });
  await suspendMember(admin.context, { id: (await createTestMember(runtime)).id, reason: "A test." });
  await signInThrough(
    { ...runtime, viewer: null },
    {
      id: "oidc",
      name: "Staff",
      issuer: "https://id.example.com",
      clientId: "melee",
      clientSecretEnv: "",
      clientSecret: "",
    },
    { subject: "7", label: "staff@example.com", emails: ["staff@example.com"] },
  );

  const pruned = await play({ task: "Retention took its files and conversations." });
  for (const part of ["files", "conversations"] as const) {
    for (const subject of await findOlder(runtime.db, part, { public: 0, private: 0 }))
      if (subject.id === pruned.id) await removePart(runtime.db, subject, part, { dryRun: false });
  }

  return [
    "/members",
    "/reports",
    `/series/${series.id}`,
    "/boards/votes",
    "/reported-scores",
    "/deleted-battles",
    "/coworker/wallets",
  ];
}
