import { and, eq, gt, lt, sql } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { prepare } from "#db/prepared.ts";
import { knownClients, openStreams, rateLimits } from "#db/schema/rate-limit.ts";
import type { Rate } from "#lib/contracts/rate-limits.ts";

const KNOWN_DAYS = 90;

const key = sql.placeholder("key");
const cost = sql`make_interval(secs => ${sql.placeholder("cost")}::float8)`;
const period = sql`make_interval(secs => ${sql.placeholder("seconds")}::float8)`;

// The generic cell rate algorithm (ITU-T I.371), on the database's clock, which all servers share.
const take = prepare<{ key: string; cost: number; seconds: number }, { wait: number }>(
  "take_turns",
  sql`with taken as (
        insert into rate_limits as used (key, full_at) values (${key}, now() + ${cost})
        on conflict (key) do update set full_at = greatest(used.full_at, clock_timestamp()) + ${cost}
        where used.full_at + ${cost} <= clock_timestamp() + ${period}
        returning 1
      )
      select extract(epoch from (select full_at from rate_limits where key = ${key}) + ${cost} - ${period} - now())::float8 as wait
      where not exists (select from taken)`,
);

/** In whole microseconds, as Postgres keeps time, rounded down so that `count` turns always fit. */
function secondsFor(turns: number, { count, seconds }: Rate): number {
  return Math.floor((Math.min(turns, count) * seconds * 1e6) / count) / 1e6;
}

/** Takes the turns and gives 0, or takes nothing and gives the seconds until they can be had. */
export async function takeTurns(db: Queryable, key: string, rate: Rate, turns = 1): Promise<number> {
  const cost = secondsFor(turns, rate);
  const [refusal] = await take(db, { key, cost, seconds: rate.seconds });
  if (!refusal) return 0;
  // The read cannot see turns that were taken while the statement waited. Those left less than one cost.
  return Math.ceil(refusal.wait > 0 ? refusal.wait : cost);
}

export async function giveTurnBack(db: Queryable, key: string, rate: Rate): Promise<void> {
  await db
    .update(rateLimits)
    .set({ fullAt: sql`${rateLimits.fullAt} - make_interval(secs => ${secondsFor(1, rate)}::float8)` })
    .where(eq(rateLimits.key, key));
}

export async function resetTurns(db: Queryable, key: string): Promise<void> {
  await db.delete(rateLimits).where(eq(rateLimits.key, key));
}

export async function rememberClient(db: Queryable, key: string): Promise<void> {
  const expiresAt = sql`now() + make_interval(days => ${KNOWN_DAYS})`;
  await db
    .insert(knownClients)
    .values({ key, expiresAt })
    .onConflictDoUpdate({ target: knownClients.key, set: { expiresAt } });
}

export async function isKnownClient(db: Queryable, key: string): Promise<boolean> {
  const isKnown = and(eq(knownClients.key, key), gt(knownClients.expiresAt, sql`now()`));
  return (await db.$count(knownClients, isKnown)) > 0;
}

/** Removes the rows that no longer mean anything. */
export async function sweepRateLimits(db: Queryable): Promise<void> {
  await db.delete(rateLimits).where(lt(rateLimits.fullAt, sql`now()`));
  await db.delete(openStreams).where(lt(openStreams.expiresAt, sql`now()`));
  await db.delete(knownClients).where(lt(knownClients.expiresAt, sql`now()`));
}
