import { and, desc, eq, isNotNull } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import { trials } from "#db/schema/trial.ts";
import type { BattleEstimate } from "#lib/contracts/battle.ts";
import type { ModelInfo, Usage } from "#lib/contracts/model.ts";
import type { Submission } from "#lib/contracts/submission.ts";
import type { TrialRole } from "#lib/contracts/trial.ts";
import { notRankedBecause } from "#lib/judging/not-ranked.ts";
import { costOf } from "#lib/pricing/cost.ts";
import { fromUsd, lesser, type Money, toUsd } from "#lib/pricing/money.ts";
import { usedUp } from "#lib/quota/words.ts";
import { type Context, requireReader } from "../context.ts";
import { quotaFor } from "../quota/use.ts";
import type { Runtime } from "../runtime.ts";
import { playerOf, settleTerms, type Terms } from "./terms.ts";

const RECENT_TRIALS = 20;
const CHARACTERS_PER_TOKEN = 4;

/** A guess at a small task. It counts as one trial, so a model's own record soon outweighs it. */
const FIRST_GUESS: Record<TrialRole, Usage & { calls: number }> = {
  planner: { calls: 1, input: 3_500, cachedInput: 0, cacheWrite: 0, output: 500 },
  contestant: { calls: 6, input: 6_000, cachedInput: 16_000, cacheWrite: 0, output: 2_500 },
  judge: { calls: 4, input: 6_000, cachedInput: 20_000, cacheWrite: 0, output: 2_000 },
};

async function expectedCost(
  { db }: Runtime,
  model: ModelInfo,
  role: TrialRole,
  taskCharacters: number,
): Promise<Money | null> {
  if (!model.price) return null;
  const recent = await db
    .select({ cost: trials.cost })
    .from(trials)
    // Other kinds of run have tasks of their own size.
    .innerJoin(battles, eq(battles.id, trials.runId))
    .where(
      and(eq(trials.model, model.id), eq(trials.role, role), isNotNull(trials.work), isNotNull(trials.cost)),
    )
    .orderBy(desc(trials.endedAt))
    .limit(RECENT_TRIALS);

  const { calls, ...guess } = FIRST_GUESS[role];
  const total = recent.reduce((sum, { cost }) => sum + (cost ?? 0n), costOf(guess, model.price));
  // The task is sent with every call, and a long one can outweigh all the rest.
  const tokens = Math.ceil(taskCharacters / CHARACTERS_PER_TOKEN);
  const task = costOf(
    { input: tokens, cachedInput: tokens * (calls - 1), cacheWrite: 0, output: 0 },
    model.price,
  );
  return total / BigInt(recent.length + 1) + task;
}

export type Forecast = { entries: (Money | null)[]; judge: Money | null; total: Money };

export async function forecastCost(
  runtime: Runtime,
  terms: Terms,
  taskCharacters: number,
): Promise<Forecast> {
  const expect = async (model: ModelInfo, roles: TrialRole[], mostUsd: number): Promise<Money | null> => {
    const costs = await Promise.all(roles.map((role) => expectedCost(runtime, model, role, taskCharacters)));
    return model.price && lesser(sumKnown(costs), fromUsd(mostUsd));
  };
  const [judge = null, ...entries] = await Promise.all([
    expect(terms.judge, ["planner", "judge"], runtime.config.limits.entryUsd),
    ...terms.contestants.map((model) => expect(model, ["contestant"], terms.limits.budgetUsd)),
  ]);
  return { entries, judge, total: sumKnown([judge, ...entries]) };
}

function sumKnown(costs: readonly (Money | null)[]): Money {
  return costs.reduce<Money>((sum, cost) => sum + (cost ?? 0n), 0n);
}

export async function estimateBattle(
  context: Context,
  draft: Omit<Submission, "task"> & { taskCharacters: number },
): Promise<BattleEstimate> {
  requireReader(context);
  const terms = await settleTerms(context, draft);
  const { contestants, judge, limits, tightLimits } = terms;
  const forecast = await forecastCost(context, terms, draft.taskCharacters);
  const battle = { memberId: context.viewer?.id ?? null, private: draft.private ?? false };
  const quota = (await quotaFor(context, context.db, battle, terms))?.shares ?? null;
  return {
    entries: contestants.map(({ id }, index) => ({
      model: id,
      costUsd: toUsd(forecast.entries[index] ?? null),
    })),
    judgeUsd: toUsd(forecast.judge),
    totalUsd: toUsd(forecast.total),
    mostUsd: toUsd(
      fromUsd(limits.budgetUsd) * BigInt(contestants.length) + fromUsd(context.config.limits.entryUsd),
    ),
    notRankedBecause: notRankedBecause({
      private: battle.private,
      judge: playerOf(judge),
      contestants: contestants.map(playerOf),
      tightLimits,
      excluded: usedUp(quota ?? []).length > 0,
    }),
    quota,
  };
}
