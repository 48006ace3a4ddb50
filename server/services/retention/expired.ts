import { lt, sql } from "drizzle-orm";
import { accountLinks, sessions } from "#db/schema/account.ts";
import { mapInBatches } from "#lib/batches.ts";
import { loosenPutsBefore } from "../../store/loose-blobs.ts";
import type { Runtime } from "../runtime.ts";

const DAY_MS = 86_400_000;

export type Expired = { sessions: number; links: number; drafts: number };

/** Clears what nobody can use any more. No limit need be set for this. */
export async function clearExpired(
  { db, blobs }: Runtime,
  { dryRun }: { dryRun: boolean },
): Promise<Expired> {
  async function clear(table: typeof sessions | typeof accountLinks): Promise<number> {
    const isExpired = lt(table.expiresAt, sql`now()`);
    return dryRun ? db.$count(table, isExpired) : (await db.delete(table).where(isExpired)).count;
  }
  const cleared = { sessions: await clear(sessions), links: await clear(accountLinks) };

  const yesterday = Date.now() - DAY_MS;
  const drafts = await blobs.drafts(new Date(yesterday));
  if (!dryRun) {
    await mapInBatches(drafts, (draft) => draft.drop());
    // A whole day's puts go together, since each sweep that has work reads every table.
    await db.transaction((tx) => loosenPutsBefore(tx, new Date(yesterday - (yesterday % DAY_MS))));
  }
  return { ...cleared, drafts: drafts.length };
}
