import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import type { ReservedSql } from "postgres";
import type { Database, Transaction } from "#db/client.ts";
import { type Notices, RECONNECTED } from "./notices.ts";
import { throughOutage } from "./outage.ts";
import type { Queue } from "./queue.ts";

/**
 * A queue for one command, so that its trials run with its own settings and keys, and it takes no one
 * else's. The command holds a lock on the name, which Postgres lets go of if the command dies.
 */
export async function openOwnQueue(
  db: Database,
  queue: Queue,
  notices: Notices,
): Promise<{ name: string; close(): Promise<void> }> {
  const name = `own-${randomUUID()}`;
  await queue.create(name);
  const closing = new AbortController();
  let session = await lock(db, name);

  // Postgres lets go of it too if it restarts, and the command would then pass for dead.
  async function relock(): Promise<void> {
    if (await session`select`.catch(() => null)) return;
    session.release();
    session = await throughOutage(() => lock(db, name), closing.signal);
  }
  let relocking = Promise.resolve();
  const stopListening = await notices.listen(RECONNECTED, () => {
    relocking = relocking.then(relock).catch(() => {});
  });

  return {
    name,
    async close() {
      stopListening();
      closing.abort();
      await relocking;
      await queue.drop(name);
      // A session that has been lost holds no lock.
      await session`select pg_advisory_unlock(hashtextextended(${name}, 0))`.catch(() => {});
      session.release();
    },
  };
}

async function lock(db: Database, name: string): Promise<ReservedSql> {
  const session = await db.$client.reserve();
  await session`select pg_advisory_lock(hashtextextended(${name}, 0))`;
  return session;
}

export async function isAbandoned(tx: Transaction, name: string): Promise<boolean> {
  const [lock] = await tx.execute<{ free: boolean }>(
    sql`select pg_try_advisory_xact_lock(hashtextextended(${name}, 0)) as free`,
  );
  return lock?.free ?? false;
}
