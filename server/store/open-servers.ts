import { eq, lte, sql } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { openServers } from "#db/schema/guard.ts";

export const HOLD_SECONDS = 30;

/** It stays true while every server is down, since strangers' tasks may still be in the queue. */
export async function isOpenToPublic(db: Queryable): Promise<boolean> {
  return (await db.$count(openServers)) > 0;
}

export async function holdOpen(db: Queryable, id: string): Promise<void> {
  const heldUntil = sql`now() + make_interval(secs => ${HOLD_SECONDS})`;
  await db
    .insert(openServers)
    .values({ id, heldUntil })
    .onConflictDoUpdate({ target: openServers.id, set: { heldUntil } });
}

/** The row stays, for the next server to keep or remove. */
export async function letGo(db: Queryable, id: string): Promise<void> {
  await db.update(openServers).set({ heldUntil: sql`now()` }).where(eq(openServers.id, id));
}

export async function forgetStoppedServers(db: Queryable): Promise<void> {
  await db.delete(openServers).where(lte(openServers.heldUntil, sql`now()`));
}
