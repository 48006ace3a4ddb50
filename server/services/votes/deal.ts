import { createHmac } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { reveals, votes } from "#db/schema/vote.ts";
import { hasEnded } from "#lib/contracts/battle.ts";
import { type BallotState, CLOSED_BECAUSE } from "#lib/contracts/vote.ts";
import { MeleeError } from "#lib/errors.ts";
import type { BattleRow } from "../../store/battles.ts";
import { deriveKey } from "../../store/secret.ts";
import { readTrials, type TrialRow } from "../../store/trials.ts";
import { visibleBattle } from "../battles/visible.ts";
import { type Context, requireMember } from "../context.ts";
import { maskFor } from "../trials/bench.ts";
import { isCounted } from "../trials/counted.ts";

/** A battle as it is dealt to one member. It knows the names, so none of it is sent as it is. */
export type Deal = {
  battle: BattleRow;
  memberId: string;
  state: BallotState;
  /** In the order of the ballot's numbers. */
  entries: TrialRow[];
  mask(text: string): string;
};

export function requireVoter(context: Context): string {
  const { id } = requireMember(context);
  if (id === null) throw new MeleeError("bad_input", "Only an account can vote.");
  return id;
}

/** The order comes from the arena's secret, so it holds between requests and nobody can work it out. */
export async function deal(context: Context, id: string): Promise<Deal> {
  const memberId = requireVoter(context);
  const battle = await visibleBattle(context, id);
  const trials = await readTrials(context.db, battle.id);
  const key = deriveKey(context.secret, "ballot order");
  const lotOf = (entry: TrialRow): Buffer =>
    createHmac("sha256", key).update(`${memberId} ${entry.id}`).digest();
  return {
    battle,
    memberId,
    state: await stateOf(context, battle, memberId),
    entries: trials.filter(isCounted).sort((a, b) => lotOf(a).compare(lotOf(b))),
    mask: maskFor(battle, trials),
  };
}

export async function dealOpen(context: Context, id: string): Promise<Deal> {
  const dealt = await deal(context, id);
  if (dealt.state !== "open") throw new MeleeError("conflict", CLOSED_BECAUSE[dealt.state]);
  return dealt;
}

async function stateOf({ db }: Context, battle: BattleRow, memberId: string): Promise<BallotState> {
  const has = async (table: typeof votes | typeof reveals): Promise<boolean> =>
    (await db.$count(table, and(eq(table.battleId, battle.id), eq(table.memberId, memberId)))) > 0;
  if (await has(votes)) return "voted";
  if (await has(reveals)) return "seen";
  if (battle.filesRemovedAt) return "removed";
  if (!battle.verdict) return hasEnded(battle.status) ? "void" : "waiting";
  return battle.verdict.entries.length < 2 ? "void" : "open";
}
