import { type Column, eq, type SQL, sql } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { judgeFailures } from "#db/schema/judge.ts";
import { orderings } from "#db/schema/ordering.ts";
import { amendResult } from "./amend-result.ts";
import { isPastQuota } from "./quota.ts";

/** `excluded` is the last of the reasons, so it only ever fills a blank, and taking it away loses nothing. */
export function withExclusion(notRanked: Column, excluded: boolean | SQL): SQL {
  return sql`case when ${excluded} then coalesce(${notRanked}, 'excluded') else nullif(${notRanked}, 'excluded') end`;
}

/**
 * Takes a battle off the boards and out of its judge's record or, with no reason, puts it back. It touches only
 * what outlives the battle, so it serves a deleted one too.
 */
export async function setExclusion(tx: Transaction, battleId: string, reason: string | null): Promise<void> {
  const excluded = reason !== null;
  await tx.update(judgeFailures).set({ excluded }).where(eq(judgeFailures.battleId, battleId));
  await amendResult(tx, battleId, {
    exclusion: reason,
    notRankedBecause: withExclusion(
      orderings.notRankedBecause,
      excluded || (await isPastQuota(tx, battleId)),
    ),
    offOwnBoardsBecause: withExclusion(orderings.offOwnBoardsBecause, excluded),
  });
}
