import { sql } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { type Money, parseMoney } from "#lib/pricing/money.ts";
import { OPERATOR_PAYER } from "./spend.ts";

/**
 * The battles that wait for money, which go by `turn` and then by `since`. A battle's turn is how many of its payer's
 * are ahead of it, started or waiting. It has waited only since its member's last one ended, or else a long backlog
 * would win every tie.
 */
const WITH_WAITING = sql`with waiting as (
  select id, number, estimate, series_id, payer, place, coalesce(started, 0) + place as turn, greatest(created_at, (
    select ended_at from battles where member_id = unheld.member_id and number < unheld.number
    order by number desc limit 1
  )) as since
  from (
    select id, number, estimate, series_id, member_id, created_at, coalesce(member_id::text, ${OPERATOR_PAYER}) as payer,
      row_number() over (partition by member_id order by number) - 1 as place
    from battles
    where ended_at is null and not exists (select from holds where run_id = battles.id)
  ) as unheld
  left join (select payer, count(*) as started from holds group by payer) as held using (payer)
)`;

/** Battles of one `likeness` have the same payer, budget and estimate. */
export type WaitingBattle = { id: string; likeness: string };

export function waitingInTurn(db: Queryable): Promise<WaitingBattle[]> {
  return db.execute<WaitingBattle>(sql`
    ${WITH_WAITING}
    select id, concat_ws(' ', payer, series_id, estimate) as likeness from waiting order by turn, since, number`);
}

/** The estimates of other payers' next battles that go before this run's. One that is not waiting has only just come. */
export async function estimatesAhead(db: Queryable, payer: string, runId: string): Promise<Money> {
  const [ahead] = await db.execute<{ sum: string | null }>(sql`
    ${WITH_WAITING}
    select sum(other.estimate) from waiting as other left join waiting as own on own.id = ${runId}
    where other.place = 0 and other.payer <> ${payer} and (other.turn, other.since, other.number) < (
      (select count(*) from holds where payer = ${payer}), coalesce(own.since, 'infinity'), own.number
    )`);
  return parseMoney(ahead?.sum ?? "0");
}
