import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { battles } from "#db/schema/battle.ts";
import { quotaSettlement, quotaUses } from "#db/schema/guard.ts";
import { orderings } from "#db/schema/ordering.ts";
import { ARENA_SOURCE, type Result } from "#lib/contracts/result.ts";
import { QuotaTally, type Settlement, type Use } from "#lib/quota/tally.ts";
import { amendResult } from "../../store/amend-result.ts";
import { withExclusion } from "../../store/exclusion.ts";
import { findSource } from "../../store/orderings.ts";
import { readResults } from "../../store/orderings-copy.ts";
import { type Mark, readLastUse, readMark, readPastUpTo, UsesCopy } from "../../store/quota.ts";
import { inSlices } from "../boards/tally.ts";
import type { Runtime } from "../runtime.ts";

/** Verdicts wait for the transaction that stores them. The rest are left for the next one. */
const MOST_CHANGES = 200;

/**
 * Brings each battle under the quota into line with everyone else's battles as they now stand, and says whether
 * there was anything to look at. An arena that never had a quota has no uses, and is left alone.
 */
export async function settleQuota(runtime: Runtime, copy = new UsesCopy()): Promise<boolean> {
  const { db } = runtime;
  const lastUse = await readLastUse(db);
  const source = lastUse === null ? undefined : await findSource(db, ARENA_SOURCE);
  if (lastUse === null || !source || !isAhead({ revision: source.revision, lastUse }, await readMark(db)))
    return false;

  // Results first: a battle's use is stored before its result, so no result is then taken for an exempt one.
  const { results, revision } = await readResults(runtime, source);
  await copy.catchUp(db);
  const settlement = await workOut(results, copy.uses);
  await db.transaction((tx) => store(tx, settlement, { revision, lastUse: copy.lastUse }));
  return true;
}

function isAhead(mark: Mark, stored: Mark): boolean {
  return mark.revision > stored.revision || mark.lastUse > stored.lastUse;
}

/** The quota keeps a battle off the public boards alone, and an admin keeps it off its member's own too. */
function countsButForQuota({ notRankedBecause, offOwnBoardsBecause }: Result): boolean {
  return notRankedBecause === null || (notRankedBecause === "excluded" && offOwnBoardsBecause === null);
}

async function workOut(results: readonly Result[], uses: readonly Use[]): Promise<Settlement> {
  const ranked = new Map<string | null, string[]>();
  await inSlices(results, (result) => {
    if (countsButForQuota(result)) ranked.set(result.battleId, result.performance.flat());
  });
  const tally = new QuotaTally();
  await inSlices(uses, (use) => {
    tally.addUse(use, ranked.get(use.battleId) ?? []);
    ranked.delete(use.battleId);
  });
  await inSlices([...ranked.values()], (models) => tally.addExempt(models));
  return tally.settle();
}

/** The mark moves on only once every change is stored, so whatever is left out is tried again. */
async function store(tx: Transaction, { past, counted }: Settlement, mark: Mark): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('melee.quota'))`);
  if (isAhead(await readMark(tx), mark)) return;
  const changed = [...past.symmetricDifference(await readPastUpTo(tx, mark.lastUse))];
  const locked: string[] = [];
  for (const id of changed.slice(0, MOST_CHANGES)) if (await tryToLock(tx, id)) locked.push(id);
  for (const id of locked) await setPast(tx, id, past.has(id));
  if (locked.length < changed.length) return;

  const settled = { ...mark, counted: [...counted] };
  await tx
    .insert(quotaSettlement)
    .values(settled)
    .onConflictDoUpdate({ target: quotaSettlement.only, set: settled });
}

/** It never waits, since whoever has this battle may be waiting for another of ours. A deleted one needs no lock. */
async function tryToLock(tx: Transaction, id: string): Promise<boolean> {
  const isIt = eq(battles.id, id);
  const got = await tx
    .select({ id: battles.id })
    .from(battles)
    .where(isIt)
    .for("no key update", { skipLocked: true });
  return got.length > 0 || (await tx.$count(battles, isIt)) === 0;
}

async function setPast(tx: Transaction, id: string, past: boolean): Promise<void> {
  await tx.update(quotaUses).set({ past }).where(eq(quotaUses.battleId, id));
  await tx
    .update(battles)
    .set({
      notRankedBecause: withExclusion(
        battles.notRankedBecause,
        sql`${past} or ${isNotNull(battles.moderation)}`,
      ),
    })
    .where(and(eq(battles.id, id), isNotNull(battles.verdict)));
  await amendResult(tx, id, {
    notRankedBecause: withExclusion(
      orderings.notRankedBecause,
      sql`${past} or ${isNotNull(orderings.exclusion)}`,
    ),
  });
}
