import type { Transaction } from "#db/client.ts";
import { describeRemoval, removedFrom } from "#lib/contracts/retention.ts";
import type { SecondLook } from "#lib/contracts/second-look.ts";
import { reversedLabels } from "#lib/judging/second-look.ts";
import { addJudgeTrial, type BattleRow, queueNextTrials, updateBattle } from "../../store/battles.ts";
import { appendEvent } from "../../store/events.ts";
import { readTrials } from "../../store/trials.ts";
import type { Runtime } from "../runtime.ts";

/** Why a battle cannot have a second look, or `null` if it can. Only one that failed may be asked for again. */
export function whyNoSecondLook(battle: BattleRow): string | null {
  const { verdict, secondLook, checkCase } = battle;
  if (!verdict) return "Only a battle with a verdict can have a second look.";
  if (checkCase !== null) return "A case of judge-check tests one verdict, and has no second look.";
  if (verdict.entries.length < 2) return "This battle has one judged entry, so there is no order to reverse.";
  if (secondLook?.status === "running") return "This battle's second look is running now.";
  if (secondLook && secondLook.status !== "failed") return "This battle has had its one second look.";
  const removal = describeRemoval(removedFrom(battle));
  return removal && `This battle cannot have a second look. ${removal}`;
}

export function isSampled({ config }: Runtime, battle: BattleRow): boolean {
  return whyNoSecondLook(battle) === null && Math.random() < config.secondLook.sampleRate;
}

/** Queues the second judge. The caller holds the battle's lock, and has seen to its money. */
export async function startSecondLook(
  { queue }: Runtime,
  tx: Transaction,
  battle: BattleRow,
  by: SecondLook["by"],
): Promise<void> {
  const trialId = await addJudgeTrial(tx, await readTrials(tx, battle.id));
  const secondLook: SecondLook = {
    status: "running",
    by,
    labels: reversedLabels(battle.verdict?.entries.map(({ label }) => label) ?? []),
    trialIds: [...(battle.secondLook?.trialIds ?? []), trialId],
    verdict: null,
    cause: null,
  };
  await updateBattle(tx, battle.id, { secondLook, queue: battle.queue });
  await appendEvent(tx, { runId: battle.id, body: { type: "battle.second_look", by } });
  await queueNextTrials(tx, queue, battle);
}
