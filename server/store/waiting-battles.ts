import { sql } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { type Money, parseMoney } from "#lib/pricing/money.ts";
import { OPERATOR_PAYER } from "./spend.ts";

/**
 * The battles that wait for money. A battle's `turn` is how many of its payer's are ahead of it, started or
 * waiting, so everybody's first comes before anybody's second.
 */
const WAITING = sql`(
  select id, number, estimate, payer, coalesce(started, 0) + place as turn, place
  from (
    select id, number, estimate, coalesce(member_id::text, ${OPERATOR_PAYER}) as payer,
      row_number() over (partition by member_id order by number) - 1 as place
    from battles
    where ended_at is null and not exists (select from holds where run_id = battles.id)
  ) as unheld
  left join (select payer, count(*) as started from holds group by payer) as held using (payer)
) as waiting`;

export async function waitingInTurn(db: Queryable): Promise<string[]> {
  const rows = await db.execute<{ id: string }>(sql`select id from ${WAITING} order by turn, number`);
  return rows.map(({ id }) => id);
}

/** The estimates of the others' next battles whose turn comes before this payer's. With no `number`, a new battle's. */
export async function estimatesAhead(
  db: Queryable,
  payer: string,
  number = Number.MAX_SAFE_INTEGER,
): Promise<Money> {
  const [ahead] = await db.execute<{ sum: string | null }>(sql`
    select sum(estimate) from ${WAITING}
    where place = 0 and payer <> ${payer}
      and (turn, number) < ((select count(*) from holds where payer = ${payer}), ${String(number)}::bigint)`);
  return parseMoney(ahead?.sum ?? "0");
}
