import { eq, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { prepare } from "#db/prepared.ts";
import { charges } from "#db/schema/spend.ts";
import type { Money } from "#lib/pricing/money.ts";
import { TODAY } from "./spend.ts";

/** `change` is what the statement adds to the money that counts against the caps. */
type Counted = { id: string; runId: string; payer: string; change: string };

const change = sql`${sql.placeholder("change")}::numeric`;

/** Keeps the day's total and the run's hold in step with a charge. It gives a row if the charge was written. */
function counting(write: SQL): SQL {
  return sql`
    with charge as (${write} returning day),
    hold as (
      update holds set used = used + ${change}, used_at = now()
      where run_id = ${sql.placeholder("runId")} and ${change} <> 0 and exists (select from charge)
    ),
    total as (
      insert into daily_spend (day, payer, counted)
      select day, ${sql.placeholder("payer")}::text, ${change} from charge where ${change} <> 0
      on conflict (day, payer) do update set counted = daily_spend.counted + excluded.counted
    )
    select true as written from charge`;
}

export const reserveCharge = prepare<
  Counted & { seriesId: string | null; trialId: string | null; attempt: number | null; item: string }
>(
  "reserve_charge",
  counting(sql`
    insert into charges (id, run_id, series_id, trial_id, attempt, payer, day, item, status, counted)
    values (
      ${sql.placeholder("id")}, ${sql.placeholder("runId")}, ${sql.placeholder("seriesId")}, ${sql.placeholder("trialId")},
      ${sql.placeholder("attempt")}, ${sql.placeholder("payer")}, ${TODAY}, ${sql.placeholder("item")}, 'reserved', ${change}
    )`),
);

/** A charge is settled once, however often this is run. */
export const settleCharge = prepare<
  Counted & {
    status: string;
    counted: string;
    cost: string | null;
    usage: string | null;
    price: string | null;
  },
  { written: true }
>(
  "settle_charge",
  counting(sql`
    update charges set
      status = ${sql.placeholder("status")}, counted = ${sql.placeholder("counted")}, cost = ${sql.placeholder("cost")},
      usage = ${sql.placeholder("usage")}::text::json, price = ${sql.placeholder("price")}::text::json
    where id = ${sql.placeholder("id")} and status in ('reserved', 'lost')`),
);

/** What a charge has set aside, if it was stored. */
export async function readReserved(db: Queryable, id: string): Promise<Money | undefined> {
  const [charge] = await db.select({ counted: charges.counted }).from(charges).where(eq(charges.id, id));
  return charge?.counted;
}
