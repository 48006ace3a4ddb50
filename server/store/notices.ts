import { EventEmitter } from "node:events";
import { sql } from "drizzle-orm";
import type { Database, Queryable } from "#db/client.ts";

/** One channel carries every topic, so a process needs one connection however many people watch. */
export const CHANNEL = "melee";

/** Nothing is sent on this topic, so its listeners are called only when a lost connection is back. */
export const RECONNECTED = "reconnected";

/**
 * Wake-up calls between processes, over LISTEN and NOTIFY. A notice can be missed while the connection
 * is down, so it never carries state that is not also in a table, and on reconnecting every listener
 * is called with an empty payload.
 */
export interface Notices {
  /** Resolves, once it is listening, to the function that stops it. */
  listen(topic: string, listener: (payload: string) => void): Promise<() => void>;
}

/** In a transaction, the notice goes out on commit. A payload must stay under 7,900 bytes. */
export async function notify(db: Queryable, topic: string, payload = ""): Promise<void> {
  await db.execute(sql`select pg_notify(${CHANNEL}, ${`${topic} ${payload}`})`);
}

export function connectNotices(db: Database): Notices {
  const topics = new EventEmitter().setMaxListeners(0);
  let listening: Promise<unknown> | undefined;

  function deliver(notice: string): void {
    const space = notice.indexOf(" ");
    topics.emit(notice.slice(0, space), notice.slice(space + 1));
  }

  function wakeAll(): void {
    for (const topic of topics.eventNames()) topics.emit(topic, "");
  }

  return {
    async listen(topic, listener) {
      listening ??= db.$client.listen(CHANNEL, deliver, wakeAll).catch((error: unknown) => {
        listening = undefined;
        throw error;
      });
      await listening;
      topics.on(topic, listener);
      return () => topics.off(topic, listener);
    },
  };
}
