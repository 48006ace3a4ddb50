import { and, eq, isNull, type SQL } from "drizzle-orm";
import { afterCommit } from "#db/after-commit.ts";
import type { Queryable, Transaction } from "#db/client.ts";
import { battles } from "#db/schema/battle.ts";
import { holds } from "#db/schema/spend.ts";
import { trials } from "#db/schema/trial.ts";
import type { TrialRole } from "#lib/contracts/trial.ts";
import { observe } from "../observations.ts";
import { appendEvent } from "./events.ts";
import { notify } from "./notices.ts";
import { type NewJob, type Queue, SHARED_QUEUE } from "./queue.ts";
import { OPERATOR_PAYER, releaseHold } from "./spend.ts";
import { cancelTrials, readTrials, type TrialRow } from "./trials.ts";
import { DEMO_OWNER } from "./turns.ts";

export type BattleRow = typeof battles.$inferSelect;

/** Workers check their leases on this notice, and see whether a waiting battle can start. */
export const BATTLE_ENDED = "battle-ended";

const JUDGE_PRIORITY = 500_000_000;

/**
 * Every change of a battle's state happens under this lock. Locks are always taken in one order: the
 * spending lock, the battle, its trials, and last its run, which an event locks.
 */
export async function lockBattle(tx: Transaction, id: string): Promise<BattleRow | undefined> {
  const [battle] = await tx.select().from(battles).where(eq(battles.id, id)).for("no key update");
  return battle;
}

export async function updateBattle(
  db: Queryable,
  id: string,
  changes: Partial<typeof battles.$inferInsert>,
): Promise<void> {
  await db.update(battles).set(changes).where(eq(battles.id, id));
}

/** Of one member's jobs, judges go first and then older battles, so that battles end before more begin. */
export function jobFor(battle: BattleRow, trial: Pick<TrialRow, "id" | "role">): NewJob {
  return {
    trialId: trial.id,
    owner: battle.demo ? DEMO_OWNER : (battle.memberId ?? OPERATOR_PAYER),
    priority: (trial.role === "judge" ? JUDGE_PRIORITY : 0) - battle.number,
    // A second look is new work, and so is a judge check's case, which is all judging.
    begun: trial.role !== "planner" && battle.verdict === null && battle.checkCase === null,
  };
}

/** Queues whatever the battle needs next: its planning, else its unfinished entries, else its judging. */
export async function queueNextTrials(tx: Transaction, queue: Queue, battle: BattleRow): Promise<void> {
  const open = (await readTrials(tx, battle.id)).filter(({ status }) => status !== "ended");
  const stages: TrialRole[] = ["planner", "contestant", "judge"];
  const stage = stages.find((role) => open.some((trial) => trial.role === role));
  const jobs = open.filter(({ role }) => role === stage).map((trial) => jobFor(battle, trial));
  await queue.add(tx, battle.queue ?? SHARED_QUEUE, jobs);
}

/** Moves unfinished battles to a command's own queue or, with `null`, to the shared one. Needs the spending lock. */
export async function moveBattles(
  tx: Transaction,
  queue: Queue,
  which: SQL,
  to: string | null,
): Promise<void> {
  const moved = await tx
    .update(battles)
    .set({ queue: to })
    .where(and(isNull(battles.endedAt), which))
    .returning();
  for (const battle of moved) {
    // One that still waits for money has no job yet, and gets one when it is admitted.
    if ((await tx.$count(holds, eq(holds.runId, battle.id))) > 0) await queueNextTrials(tx, queue, battle);
  }
}

/** Adds the trial in which the judge goes on from its planning, and gives its id. */
export async function addJudgeTrial(tx: Transaction, earlier: readonly TrialRow[]): Promise<string> {
  const planner = earlier.find(({ role }) => role === "planner");
  if (!planner) throw new Error("The battle has no planning trial.");
  const { runId, model, identity, scripted } = planner;
  const id = crypto.randomUUID();
  await tx.insert(trials).values({ id, runId, role: "judge", model, identity, scripted });
  return id;
}

/** Ends a locked battle. Trials that have not ended are cancelled, which takes their leases away. */
export async function endBattle(
  tx: Transaction,
  id: string,
  status: "judged" | "failed" | "cancelled",
  cause: string | null = null,
): Promise<void> {
  const endedAt = new Date();
  await cancelTrials(tx, id, endedAt);
  // A cause may quote a provider, and a text column takes no NUL.
  await updateBattle(tx, id, { status, cause: cause?.replaceAll("\0", "") ?? null, endedAt });
  await releaseHold(tx, id);
  await appendEvent(tx, { runId: id, body: { type: "battle.ended", status, cause } });
  await notify(tx, BATTLE_ENDED);
  afterCommit(tx, () => observe("battle.ended", { battleId: id, status }));
}
