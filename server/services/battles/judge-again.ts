import { inArray } from "drizzle-orm";
import { trials } from "#db/schema/trial.ts";
import { PARTS, requireKept } from "#lib/contracts/retention.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Money } from "#lib/pricing/money.ts";
import { onBattle, recordIfNotOwner } from "../../store/audit.ts";
import { addJudgeTrial, type BattleRow, lockBattle, updateBattle } from "../../store/battles.ts";
import { appendEvent } from "../../store/events.ts";
import { lockSpend } from "../../store/spend.ts";
import { readTrials } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { isCounted } from "../trials/counted.ts";
import { admitOrRefuse } from "./admit.ts";
import { forecastCost } from "./estimate.ts";
import { type BattleView, getBattle } from "./get.ts";
import { resolveJudge } from "./terms.ts";
import { ownBattle } from "./visible.ts";

const REOPENED = {
  status: "waiting",
  outcome: null,
  work: null,
  faults: 0,
  interruptions: 0,
  endedAt: null,
} as const;

/**
 * Takes a failed battle on from where it failed. Its rubric stands, and an entry that counts never runs
 * again; only if it failed before it had a rubric, or any such entry, are those made anew.
 */
export async function judgeAgain(context: Context, { id }: { id: string }): Promise<BattleView> {
  const judgesShare = await judgingEstimate(context, await ownBattle(context, id));
  await context.db.transaction(async (tx) => {
    await lockSpend(tx);
    const battle = await lockBattle(tx, id);
    if (battle?.status !== "failed") {
      throw new MeleeError(
        "conflict",
        `Only a failed battle can be judged again, and this one is ${battle?.status}.`,
      );
    }

    requireKept(battle, PARTS, "This battle cannot be judged again.");

    const all = await readTrials(tx, id);
    const contestants = all.filter(({ role }) => role === "contestant");
    const entriesStand = contestants.some(isCounted);
    if (entriesStand) {
      await addJudgeTrial(tx, all);
    } else {
      const ids = (battle.plan ? contestants : all).map((trial) => trial.id);
      await tx.update(trials).set(REOPENED).where(inArray(trials.id, ids));
    }

    const estimate = entriesStand ? judgesShare : battle.estimate;
    const queued = { status: "queued", cause: null, queue: null, estimate, endedAt: null } as const;
    await updateBattle(tx, id, queued);
    await recordIfNotOwner(tx, context.viewer, battle, { action: "battle.reopened", ...onBattle(id) });
    await appendEvent(tx, { runId: id, body: { type: "battle.queued" } });
    await admitOrRefuse(context, tx, { ...battle, ...queued });
  });
  return getBattle(context, { id });
}

/** It refuses a judge that is no longer allowed, whose new verdict would reach the boards. */
export async function judgingEstimate(context: Context, battle: BattleRow): Promise<Money> {
  const planner = (await readTrials(context.db, battle.id)).find(({ role }) => role === "planner");
  if (battle.demo || !planner) return 0n;
  const terms = { ...battle, contestants: [], judge: await resolveJudge(context, planner.model) };
  return (await forecastCost(context, terms, battle.task.length)).total;
}
