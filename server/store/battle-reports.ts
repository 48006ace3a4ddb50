import { and, eq, isNull, sql } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { battleReports } from "#db/schema/guard.ts";

export const IS_OPEN = isNull(battleReports.closedAt);

/** Takes a battle out of the admins' queue, until someone else reports it. Gives how many reports that closed. */
export async function closeReports(tx: Transaction, battleId: string): Promise<number> {
  const { count } = await tx
    .update(battleReports)
    .set({ closedAt: sql`now()` })
    .where(and(eq(battleReports.battleId, battleId), IS_OPEN));
  return count;
}
