import { and, eq, isNotNull, isNull, or, sql } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { battles } from "#db/schema/battle.ts";
import { trials as trialsTable } from "#db/schema/trial.ts";
import type { Verdict } from "#lib/contracts/verdict.ts";
import { notRankedBecause } from "#lib/judging/not-ranked.ts";
import { type BattleRow, endBattle, updateBattle } from "../../store/battles.ts";
import { wasPlayedAndDeleted } from "../../store/line-ups.ts";
import { recordResult } from "../../store/orderings.ts";
import { isPastQuota } from "../../store/quota.ts";
import type { TrialRow } from "../../store/trials.ts";
import { judgementOf } from "../judges/judgement-of.ts";
import { isSampled, startSecondLook } from "../second-looks/start.ts";
import { isCounted } from "../trials/counted.ts";
import type { Scene } from "../trials/part.ts";
import { orderingsOf } from "./orderings-of.ts";

/** Stores the first verdict with both orderings, and ends the battle unless it is drawn for a second look. */
export async function recordVerdict(tx: Transaction, scene: Scene, verdict: Verdict): Promise<void> {
  const { battle, trial: judge } = scene;
  const contestants = scene.trials.filter(({ role }) => role === "contestant");
  const facts = {
    private: battle.private,
    judge,
    contestants,
    tightLimits: battle.tightLimits,
    countedEntries: contestants.filter(isCounted).length,
    steered: battle.plan?.steered,
    repeat: await isRepeat(tx, battle, contestants),
    excluded: battle.moderation !== null,
  };
  const reason = notRankedBecause({
    ...facts,
    excluded: facts.excluded || (await isPastQuota(tx, battle.id)),
  });
  const { forBattle, forBoards } = orderingsOf(verdict, contestants);
  const judged = { ...battle, verdict };

  await updateBattle(tx, battle.id, { verdict, ...forBattle, notRankedBecause: reason });
  if (isSampled(scene.runtime, judged)) await startSecondLook(scene.runtime, tx, judged, "sample");
  else await endBattle(tx, battle.id, "judged");
  if (battle.checkCase !== null) return;
  await recordResult(tx, {
    battleId: battle.id,
    memberId: battle.memberId,
    taskKey: battle.taskKey,
    demo: battle.demo,
    assigned: battle.assigned,
    categories: battle.categories,
    judge: judge.identity,
    notRankedBecause: reason,
    // These three and the quota guard the public boards against gaming, which nobody needs on boards of their own.
    offOwnBoardsBecause: notRankedBecause({ ...facts, private: false, tightLimits: false, repeat: false }),
    ...forBoards,
    judgement: judgementOf(judged, scene.trials),
    exclusion: battle.moderationReason,
  });
}

/**
 * Whether the member has seen this line-up's work on this task before. A private battle counts, and so does
 * one that was cancelled once an entry had ended: otherwise a member could try until they liked the result.
 */
async function isRepeat(
  tx: Transaction,
  battle: BattleRow,
  contestants: readonly TrialRow[],
): Promise<boolean> {
  // Two such battles may be judged at once, and the second must see the first.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`melee.task.${battle.taskKey}`}))`);
  const lineUps = await tx
    .select({ identities: sql<string[]>`array_agg(${trialsTable.identity})` })
    .from(battles)
    .innerJoin(trialsTable, and(eq(trialsTable.runId, battles.id), eq(trialsTable.role, "contestant")))
    .where(
      and(
        eq(battles.taskKey, battle.taskKey),
        or(isNotNull(battles.verdict), eq(battles.status, "cancelled")),
        battle.memberId === null ? isNull(battles.memberId) : eq(battles.memberId, battle.memberId),
      ),
    )
    .groupBy(battles.id)
    .having(sql`count(${trialsTable.work}) > 0`);
  // Asked second, so that a battle which is deleted between the two is found by one of them.
  if (await wasPlayedAndDeleted(tx, battle, contestants)) return true;
  return lineUps.some(
    ({ identities }) =>
      identities.length === contestants.length &&
      contestants.every(({ identity }) => identities.includes(identity)),
  );
}
