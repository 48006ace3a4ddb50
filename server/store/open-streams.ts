import { and, eq, gt, inArray, sql } from "drizzle-orm";
import type { Logger } from "pino";
import type { Database } from "#db/client.ts";
import { openStreams } from "#db/schema/rate-limit.ts";

/** How long the streams of a server that died go on counting. */
export const STREAM_LEASE_SECONDS = 60;
const RENEW_MS = 20_000;
const RENEWED_AT_ONCE = 5_000;

const leaseEnd = sql`now() + make_interval(secs => ${STREAM_LEASE_SECONDS})`;

type Store = { db: Database; log: Logger };
type Held = { ids: Set<string>; timer: NodeJS.Timeout };

const heldOn = new WeakMap<Database, Held>();

/** Counts one more stream under `key`, and gives the function that ends it, or `null` if `most` are open. */
export async function openStream(store: Store, key: string, most: number): Promise<(() => void) | null> {
  const id = crypto.randomUUID();
  const isOpen = await store.db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${key}, 0))`);
    const open = await tx.$count(
      openStreams,
      and(eq(openStreams.key, key), gt(openStreams.expiresAt, sql`now()`)),
    );
    if (open < most) await tx.insert(openStreams).values({ id, key, expiresAt: leaseEnd });
    return open < most;
  });
  return isOpen ? hold(store, id) : null;
}

/** One timer renews all of a process's streams, and runs only while it has some. */
function hold({ db, log }: Store, id: string): () => void {
  const complain = (error: unknown): void => log.warn({ err: error }, "Open streams could not be counted.");
  const held = heldOn.get(db) ?? {
    ids: new Set<string>(),
    timer: setInterval(() => renewStreams(db).catch(complain), RENEW_MS).unref(),
  };
  heldOn.set(db, held);
  held.ids.add(id);

  return () => {
    if (!held.ids.delete(id)) return;
    if (held.ids.size === 0) {
      clearInterval(held.timer);
      heldOn.delete(db);
    }
    db.delete(openStreams).where(eq(openStreams.id, id)).catch(complain);
  };
}

export async function renewStreams(db: Database): Promise<void> {
  const ids = [...(heldOn.get(db)?.ids ?? [])];
  while (ids.length > 0) {
    const some = inArray(openStreams.id, ids.splice(0, RENEWED_AT_ONCE));
    await db.update(openStreams).set({ expiresAt: leaseEnd }).where(some);
  }
}
