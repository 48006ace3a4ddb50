import type { Config } from "#lib/contracts/config.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { mayJudge } from "#lib/contracts/rules.ts";
import type { Submission } from "#lib/contracts/submission.ts";
import type { TrialLimits } from "#lib/contracts/trial.ts";
import { CATEGORIES } from "#lib/contracts/verdict.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Player } from "#lib/judging/not-ranked.ts";
import { formatUsd } from "#lib/pricing/money.ts";
import type { BattleRow } from "../../store/battles.ts";
import type { Context } from "../context.ts";
import { requirePrices } from "../guard/spending.ts";
import { resolveContestant } from "../harnesses/resolve.ts";
import { resolveModel } from "../models/resolve.ts";

/** A member may ask for this long, or for the operator's default if that is longer. */
const MEMBERS_LONGEST_SECONDS = 60 * 60;
/** The judge reads up to five entries, so limits that an operator set tight for entries must not bind it. */
const JUDGES_LEAST = { timeoutSeconds: 600, steps: 60 };

/** Who plays a battle, and under what limits. */
export type Terms = { contestants: ModelInfo[]; judge: ModelInfo; limits: TrialLimits; tightLimits: boolean };

export function playerOf({ id, identity, scripted }: ModelInfo): Player {
  return { model: id, identity, scripted };
}

export function categoriesOf(config: Config): string[] {
  return [...new Set([...CATEGORIES, ...config.categories])];
}

export function defaultLimits({ limits, sandbox }: Config): TrialLimits {
  const { timeoutSeconds, steps, entryUsd, unpricedTokens } = limits;
  return { timeoutSeconds, steps, budgetUsd: entryUsd, unpricedTokens, trafficMb: sandbox.trafficMb };
}

/** A member's limits are for the entries. The judge gets the operator's. */
export function judgeLimits(config: Config, entries: TrialLimits): TrialLimits {
  const limits = defaultLimits(config);
  return {
    ...limits,
    timeoutSeconds: Math.max(limits.timeoutSeconds, entries.timeoutSeconds, JUDGES_LEAST.timeoutSeconds),
    steps: Math.max(limits.steps, JUDGES_LEAST.steps),
    trafficMb: entries.trafficMb,
  };
}

/** A case of `melee judge-check` has no entries to limit, so its limits are the judge's own. */
export function judgeLimitsIn(config: Config, { limits, checkCase }: BattleRow): TrialLimits {
  return checkCase === null ? judgeLimits(config, limits) : limits;
}

/** The list binds admins too, since their battles reach the same boards. */
export async function resolveJudge(context: Context, id: string): Promise<ModelInfo> {
  const judge = await resolveModel(context, id);
  await requirePrices(context, [judge]);
  if (mayJudge(context.config, judge.id)) return judge;
  const allowed = context.config.allowedJudges.join(", ");
  throw new MeleeError("bad_input", `${judge.id} may not judge here. The allowed judges are ${allowed}.`);
}

export async function settleTerms(context: Context, submission: Omit<Submission, "task">): Promise<Terms> {
  const defaults = defaultLimits(context.config);
  const { timeoutSeconds = defaults.timeoutSeconds, budgetUsd = defaults.budgetUsd } = submission;
  const limits = { ...defaults, timeoutSeconds, budgetUsd };
  if (context.viewer?.role !== "admin") checkMembersLimits(limits, defaults);

  const contestants = await Promise.all(submission.models.map((id) => resolveContestant(context, id)));
  await requirePrices(context, contestants);
  for (const model of contestants) {
    const first = contestants.find(({ identity }) => identity === model.identity);
    if (first === model) continue;
    throw new MeleeError(
      "bad_input",
      `"${first?.id}" and "${model.id}" are both ${model.identity}; pick one.`,
    );
  }

  return {
    contestants,
    judge: await resolveJudge(context, submission.judge),
    limits,
    tightLimits: timeoutSeconds < defaults.timeoutSeconds || budgetUsd < defaults.budgetUsd,
  };
}

function checkMembersLimits(limits: TrialLimits, defaults: TrialLimits): void {
  if (limits.budgetUsd > defaults.budgetUsd) {
    throw new MeleeError(
      "bad_input",
      `An entry's budget can be ${formatUsd(defaults.budgetUsd)} at most here.`,
    );
  }
  const longest = Math.max(defaults.timeoutSeconds, MEMBERS_LONGEST_SECONDS);
  if (limits.timeoutSeconds > longest) {
    throw new MeleeError("bad_input", `An entry's time limit can be ${longest} seconds at most here.`);
  }
}
