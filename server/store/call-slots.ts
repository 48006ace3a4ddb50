import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { eq, lt, sql } from "drizzle-orm";
import type { Database, Queryable } from "#db/client.ts";
import { callTickets } from "#db/schema/process.ts";
import type { SharedSlots } from "../engine/gateway/slots.ts";
import { CHANNEL, type Notices } from "./notices.ts";
import { throughOutage } from "./outage.ts";
import { HEARTBEAT_SECONDS } from "./queue.ts";

const RENEW_MS = (HEARTBEAT_SECONDS * 1000) / 5;
/** No notice says that a holder has died. */
const LOOK_AGAIN_MS = 1000;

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
        if ((await throughOutage(() => countAhead(db, id), signal)) < limit) return;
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
      // A renewal that fails is made up for by the next, and a ticket that cannot be handed in lapses.
      const renewing = setInterval(() => renew(db, id).catch(() => {}), RENEW_MS).unref();
      function free(): void {
        clearInterval(renewing);
        handIn(db, id, provider).catch(() => {});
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

/** Nobody could renew a ticket while Postgres was down, so each has its whole time again from the start. */
async function countAhead(db: Queryable, id: string): Promise<number> {
  const [ahead] = await db.execute<{ count: number }>(sql`
    select count(*)::int from call_tickets as own join call_tickets as other using (provider)
    where own.id = ${id} and other.place < own.place
      and greatest(other.seen_at, pg_postmaster_start_time()) > now() - make_interval(secs => ${HEARTBEAT_SECONDS})`);
  return ahead?.count ?? 0;
}

async function renew(db: Queryable, id: string): Promise<void> {
  await db.update(callTickets).set({ seenAt: sql`now()` }).where(eq(callTickets.id, id));
}

async function handIn(db: Queryable, id: string, provider: string): Promise<void> {
  await db.execute(sql`
    with gone as (delete from call_tickets where id = ${id} returning id)
    select pg_notify(${CHANNEL}, ${`${topicOf(provider)} `}) from gone`);
}

/** Removes what killed processes left. Those tickets have long held nobody up. */
export async function sweepCallTickets(db: Queryable): Promise<void> {
  await db.delete(callTickets).where(lt(callTickets.seenAt, sql`now() - interval '1 day'`));
}
