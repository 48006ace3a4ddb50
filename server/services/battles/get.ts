import { type Battle, type BattlePermissions, type Entry, isAtWork } from "#lib/contracts/battle.ts";
import { addUsage, NO_USAGE, type Usage } from "#lib/contracts/model.ts";
import { describeRemoval, removedFrom } from "#lib/contracts/retention.ts";
import { decisionOf, qualityIn } from "#lib/judging/second-look.ts";
import { addMoney, type Money, toUsd } from "#lib/pricing/money.ts";
import type { BattleRow } from "../../store/battles.ts";
import { readTrials, type TrialRow } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { whyNoReport } from "../reports/file.ts";
import { isHeldForSample } from "../second-looks/sampled.ts";
import { whyNoSecondLook } from "../second-looks/start.ts";
import { isOwnerOrAdmin, visibleBattle } from "./visible.ts";

export type BattleView = Battle & { permissions: BattlePermissions };

export async function getBattle(context: Context, { id }: { id: string }): Promise<BattleView> {
  // The battle is read first, so its trials are never older than its status.
  const battle = await visibleBattle(context, id);
  const trials = await readTrials(context.db, id);
  const mayChange = isOwnerOrAdmin(context, battle);
  const mayStop = mayChange && !isHeldForSample(context, battle);
  const removed = removedFrom(battle);
  return {
    id: battle.id,
    status: battle.status,
    cause: battle.cause,
    task: battle.task,
    files: battle.files,
    repository: battle.repository,
    setUp: battle.setUp,
    skills: battle.skills,
    checks: battle.checks,
    hasReference: battle.reference !== null,
    reference: mayChange ? battle.reference : null,
    rematchOf: battle.rematchOf,
    categories: battle.categories,
    tags: battle.plan?.tags ?? [],
    private: battle.private,
    demo: battle.demo,
    limits: battle.limits,
    sandbox: battle.sandbox,
    judge: judgeOf(trials.filter(({ role }) => role !== "contestant")),
    entries: trials.filter(({ role }) => role === "contestant").map((trial) => entryOf(trial, battle)),
    rubric: battle.plan?.rubric ?? null,
    rubricBy: battle.plan && battle.ownRubric ? "member" : battle.plannedBy,
    verdict: battle.verdict,
    secondLook: battle.secondLook,
    performance: battle.performance,
    costEffectiveness: battle.costEffectiveness,
    ranked: battle.status === "judged" && battle.notRankedBecause === null,
    notRankedBecause: battle.notRankedBecause,
    moderation: battle.moderation && { state: battle.moderation, reason: battle.moderationReason ?? "" },
    checkCase: battle.checkCase,
    removed,
    createdAt: battle.createdAt.toISOString(),
    endedAt: battle.endedAt?.toISOString() ?? null,
    permissions: {
      cancel: mayStop && isAtWork(battle),
      judgeAgain: mayChange && battle.status === "failed" && describeRemoval(removed) === null,
      secondLook: mayChange && whyNoSecondLook(battle) === null,
      moderate: context.viewer?.role === "admin" && !battle.demo && battle.checkCase === null,
      delete: mayStop,
      report: whyNoReport(context, battle) === null,
    },
  };
}

/** Everything that the judge was paid for: its planning, and each time that it judged. */
function judgeOf(trials: readonly TrialRow[]): Battle["judge"] {
  const started = trials.filter(({ steps }) => steps !== null);
  return {
    model: trials.at(-1)?.model ?? "",
    identity: trials.at(-1)?.identity ?? "",
    scripted: trials.some(({ scripted }) => scripted),
    costUsd: toUsd(started.reduce<Money | null>((sum, { cost }) => addMoney(sum, cost), 0n)),
    usage: started.reduce<Usage | null>((sum, { usage }) => addUsage(sum, usage), NO_USAGE),
  };
}

function entryOf(trial: TrialRow, battle: BattleRow): Entry {
  return {
    model: trial.model,
    identity: trial.identity,
    scripted: trial.scripted,
    label: trial.label ?? "",
    status: trial.status,
    outcome: trial.outcome,
    detail: trial.work?.detail ?? null,
    attempts: trial.attempt,
    sandbox: trial.attempt > 0 ? (battle.sandbox?.kind ?? null) : null,
    settings: trial.settings,
    quality: qualityIn(decisionOf(battle), trial.label),
    costUsd: toUsd(trial.cost),
    seconds: trial.seconds,
    steps: trial.steps,
    answer: trial.work?.answer ?? null,
    usage: trial.usage,
    artifacts: trial.work?.artifacts ?? [],
    skipped: trial.work?.skipped ?? [],
    setUp: trial.work?.setUp ?? null,
    checks: trial.work?.checks ?? [],
  };
}
