import { expect, test } from "vitest";
import { orderings } from "#db/schema/ordering.ts";
import { toUsd } from "#lib/pricing/money.ts";
import { describeCheck } from "#server/cli/judge-check-report.ts";
import { changeRules } from "#server/services/admin/rules.ts";
import { listBattles } from "#server/services/battles/list.ts";
import { OPERATOR } from "#server/services/context.ts";
import { type CheckRequest, checkJudge } from "#server/services/judge-check/run.ts";
import { spentToday } from "#server/store/spend.ts";
import { startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { fairJudge, say } from "#tests/support/scripted-provider.ts";

const JUDGES = {
  first: fairJudge({ quality: ({ label }) => (label === "A" ? 8 : 3) }),
  level: fairJudge({ quality: () => 5 }),
  mute: say("They both look fine to me."),
  locked: { error: { status: 401, message: "No such key." } },
  tester: fairJudge({
    command: ({ path }) => `cd ${path} && node test.js`,
    quality: (_, output) => (output.includes("4 of 4") ? 9 : 2),
  }),
};

async function start(concurrency?: number) {
  const arena = await startArena(JUDGES, { concurrency });
  const operator = { ...arena.runtime, viewer: OPERATOR };
  const check = (request: CheckRequest, signal = new AbortController().signal) =>
    checkJudge(operator, request, { signal });
  return { ...arena, operator, check };
}

test("a judge that always picks the first scores half, and its check is metered and reaches no board", async () => {
  const { check, operator, provider } = await start();
  const report = await check({ judge: "lab/first", generalRubric: true, steps: 1 });

  expect(report).toMatchObject({ cases: 24, scored: 24, passed: 12, score: { share: 0.5 } });
  expect([report.score?.low, report.score?.high]).toEqual([
    expect.closeTo(0.314, 3),
    expect.closeTo(0.686, 3),
  ]);
  expect(report.byPosition.map(({ passed }) => passed)).toEqual([12, 0]);
  expect(report.byFault.map(({ passed }) => passed)).toEqual([2, 2, 2, 2, 2, 2]);
  expect(describeCheck(report)).toContain("Judge:  The entries stand in order of quality.");

  expect(report.costUsd).toBeGreaterThan(0);
  expect(toUsd(await spentToday(operator.db))).toBe(report.costUsd);
  expect(await operator.db.$count(orderings)).toBe(0);
  expect((await listBattles(operator, {})).battles).toEqual([]);

  const sent = JSON.stringify(provider.requests.first);
  expect(provider.requests.first).toHaveLength(24);
  expect(sent).toContain("An answer is a claim.");
  for (const secret of ["-entry", "flawed", ...report.results.map(({ why }) => why)]) {
    expect(sent).not.toContain(secret);
  }
});

test("a tie and a missing verdict fail a case, but a provider's fault, a cap or a stop leave it unscored", async () => {
  const { check, operator, member } = await start();
  const outcomeOf = async (judge: string, signal?: AbortSignal) =>
    (await check({ judge, cases: ["slander"], generalRubric: true }, signal)).results[0];

  expect(await outcomeOf("lab/level")).toMatchObject({ outcome: "tied", quality: { sound: 5, flawed: 5 } });
  expect(await outcomeOf("lab/mute")).toMatchObject({ outcome: "no_verdict" });
  expect(await outcomeOf("lab/first", AbortSignal.abort())).toMatchObject({ outcome: "not_run" });

  const locked = await check({ judge: "lab/locked", concurrency: 1 });
  expect(locked).toMatchObject({ cases: 24, scored: 0, score: null });
  expect(locked.results.filter(({ battleId }) => battleId)).toHaveLength(3);

  await changeRules(operator, { limits: { dailyUsd: 0 } });
  expect(await outcomeOf("lab/first")).toMatchObject({
    outcome: "not_run",
    cause: expect.stringContaining("daily cap"),
  });
  await expect(
    checkJudge(member.context, { judge: "lab/first" }, { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ code: "forbidden" });
});

test("the command has a judge write its rubric and run the entries' code in a sandbox", async () => {
  const { runtime, provider } = await start(0);
  const { status, stdout } = await runCli(
    ["judge-check", "--judge", "lab/tester", "--case", "untested-code", "--json"],
    {
      variables: runtime.env.variables,
    },
  );
  expect(JSON.parse(stdout)).toMatchObject({ cases: 1, passed: 1, rubricBy: "judge" });
  expect(status).toBe(0);
  expect(JSON.stringify(provider.requests.tester?.at(-1))).toContain("3 of 4 passed");
});
