import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { eq, sql } from "drizzle-orm";
import type { Database, Queryable } from "#db/client.ts";
import { callTickets } from "#db/schema/process.ts";
import type { SharedSlots } from "../engine/gateway/slots.ts";
import { CHANNEL, type Notices } from "./notices.ts";
import { throughOutage } from "./outage.ts";
import { HEARTBEAT_SECONDS } from "./queue.ts";

const RENEW_MS = (HEARTBEAT_SECONDS * 1000) / 5;
/** No notice says that a holder has died. */
const LOOK_AGAIN_MS = 1000;

/** Nobody could renew a ticket while Postgres was down, so each has its whole time again from the start. */
const STILL_COUNTS = sql`
  greatest(seen_at, pg_postmaster_start_time()) > now() - make_interval(secs => ${HEARTBEAT_SECONDS})`;

const topicOf = (provider: string): string => `calls:${provider}`;

/**
 * Holds each provider to its limit across processes. A call draws a ticket, and goes once fewer than the limit are
 * ahead of it. Tickets are rows, so waiting takes no connection, and a restart of Postgres forgets no call in flight.
 */
export function sharedCallSlots({ db, notices }: { db: Database; notices: Notices }): SharedSlots {
  async function waitForTurn(
    id: string,
    provider: string,
    limit: number,
    signal: AbortSignal,
  ): Promise<void> {
    let woken = new AbortController();
    const listening = () => notices.listen(topicOf(provider), () => woken.abort());
    const stopListening = await throughOutage(listening, signal);
    try {
      await throughOutage(() => draw(db, id, provider), signal);
      while (true) {
        signal.throwIfAborted();
        woken = new AbortController();
        const ahead = await throughOutage(() => countAhead(db, id), signal);
        // It was swept away while this process was frozen, or cut off.
        if (ahead === undefined) await throughOutage(() => draw(db, id, provider), signal);
        else if (ahead < limit) return;
        const either = AbortSignal.any([signal, woken.signal]);
        await sleep(LOOK_AGAIN_MS, undefined, { signal: either }).catch(() => {});
      }
    } finally {
      stopListening();
    }
  }

  return {
    async take(provider, limit, signal) {
      const id = randomUUID();
      // A renewal that fails is made up for by the next, and a ticket that is never handed in lapses.
      const renewing = setInterval(() => renew(db, id).catch(() => {}), RENEW_MS).unref();
      function free(): void {
        clearInterval(renewing);
        throughOutage(() => handIn(db, id, provider)).catch(() => {});
      }
      await waitForTurn(id, provider, limit, signal).catch((error: unknown) => {
        free();
        throw error;
      });
      return free;
    },
  };
}

/** Under a lock, so that tickets appear in the order of their places. */
async function draw(db: Queryable, id: string, provider: string): Promise<void> {
  await db.execute(sql`
    with locked as materialized (select pg_advisory_xact_lock(hashtext(${`melee.calls.${provider}`})))
    insert into call_tickets (id, provider) select ${id}::uuid, ${provider}::text from locked
    on conflict do nothing`);
}

/** `undefined` if there is no such ticket. */
async function countAhead(db: Queryable, id: string): Promise<number | undefined> {
  const [own] = await db.execute<{ ahead: number }>(sql`
    select (
      select count(*)::int from call_tickets where provider = own.provider and place < own.place and ${STILL_COUNTS}
    ) as ahead
    from call_tickets as own where id = ${id}`);
  return own?.ahead;
}

async function renew(db: Queryable, id: string): Promise<void> {
  await db.update(callTickets).set({ seenAt: sql`now()` }).where(eq(callTickets.id, id));
}

async function handIn(db: Queryable, id: string, provider: string): Promise<void> {
  await db.execute(sql`
    with gone as (delete from call_tickets where id = ${id} returning id)
    select pg_notify(${CHANNEL}, ${`${topicOf(provider)} `}) from gone`);
}

/** Removes what killed processes left, which would count again after each restart of Postgres. */
export async function sweepCallTickets(db: Queryable): Promise<void> {
  await db.delete(callTickets).where(sql`seen_at < now() - interval '1 minute' and not ${STILL_COUNTS}`);
}
