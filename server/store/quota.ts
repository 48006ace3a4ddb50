import { and, eq, gt, inArray, lte, max, sql } from "drizzle-orm";
import type { Database, Queryable, Transaction } from "#db/client.ts";
import { quotaSettlement, quotaUses } from "#db/schema/guard.ts";
import { orderings } from "#db/schema/ordering.ts";
import type { QuotaShare } from "#lib/contracts/battle.ts";
import { allowance } from "#lib/quota/rule.ts";
import type { Use } from "#lib/quota/tally.ts";

/** How far a settlement has got: through the arena's orderings, and through the uses. */
export type Mark = { revision: number; lastUse: number };

/** Rows read between turns of the event loop. */
const PAGE = 2000;

const IS_PAST = sql`${quotaUses.past}`;

/** Ask under the battle's lock or, once the battle is deleted, its source's. */
export async function isPastQuota(tx: Transaction, battleId: string): Promise<boolean> {
  return (await tx.$count(quotaUses, and(eq(quotaUses.battleId, battleId), IS_PAST))) > 0;
}

/** What a member has used of each model's quota, and what it is, as last settled. */
export async function readShares(db: Queryable, holder: string, models: string[]): Promise<QuotaShare[]> {
  const [settled] = await db.select().from(quotaSettlement);
  const counted = new Map(settled?.counted);
  const own = await db.execute<{ model: string; used: number; counted: number }>(sql`
    select model, count(*)::int as used, count(*) filter (
      where ${orderings.notRankedBecause} is null and ${orderings.battleId} is not null
        and strpos(${orderings.performance}::text, to_json(model)::text) > 0
    )::int as counted
    from ${quotaUses} cross join unnest(${quotaUses.models}) as model
    left join ${orderings} on ${orderings.battleId} = ${quotaUses.battleId}
    where ${quotaUses.holder} = ${holder} and ${inArray(sql`model`, models)}
    group by model`);
  return models.map((model) => {
    const mine = own.find((row) => row.model === model);
    return {
      model,
      used: mine?.used ?? 0,
      allowed: allowance((counted.get(model) ?? 0) - (mine?.counted ?? 0)),
    };
  });
}

export async function readLastUse(db: Queryable): Promise<number | null> {
  const [row] = await db.select({ number: max(quotaUses.number) }).from(quotaUses);
  return row?.number ?? null;
}

export async function readMark(db: Queryable): Promise<Mark> {
  const { revision, lastUse } = quotaSettlement;
  const [mark] = await db.select({ revision, lastUse }).from(quotaSettlement);
  return mark ?? { revision: 0, lastUse: 0 };
}

export async function readPastUpTo(tx: Transaction, lastUse: number): Promise<Set<string>> {
  const rows = await tx
    .select({ battleId: quotaUses.battleId })
    .from(quotaUses)
    .where(and(IS_PAST, lte(quotaUses.number, lastUse)));
  return new Set(rows.map(({ battleId }) => battleId));
}

/** The uses in memory, in the order of submission. What is read here never changes, so each is read once. */
export class UsesCopy {
  readonly uses: Use[] = [];
  lastUse = 0;

  async catchUp(db: Database): Promise<void> {
    const { number, battleId, holder, models } = quotaUses;
    for (let more = true; more; ) {
      const page = await db
        .select({ number, battleId, holder, models })
        .from(quotaUses)
        .where(gt(number, this.lastUse))
        .orderBy(number)
        .limit(PAGE);
      this.uses.push(...page);
      this.lastUse = page.at(-1)?.number ?? this.lastUse;
      more = page.length === PAGE;
    }
  }
}
