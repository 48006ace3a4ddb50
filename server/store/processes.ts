import { and, eq, gt, lt, ne, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { processes } from "#db/schema/process.ts";

export type ProcessRow = typeof processes.$inferSelect;

/** A process checks in this often. */
export const CHECK_IN_SECONDS = 5;

/** Gives the time by the database's clock. */
export async function checkIn(db: Queryable, process: Omit<ProcessRow, "seenAt">): Promise<Date> {
  const [row] = await db
    .insert(processes)
    .values(process)
    .onConflictDoUpdate({ target: processes.id, set: { ...process, seenAt: sql`now()` } })
    .returning({ seenAt: processes.seenAt });
  return row?.seenAt ?? new Date();
}

/** The processes that have checked in lately. With `since`, only those that have done so after that. */
export function runningProcesses(db: Queryable, since?: { id: string; at: Date }): Promise<ProcessRow[]> {
  const lately = gt(processes.seenAt, sql`now() - make_interval(secs => ${3 * CHECK_IN_SECONDS})`);
  const others = since && and(ne(processes.id, since.id), gt(processes.seenAt, since.at));
  return db.select().from(processes).where(and(lately, others)).orderBy(processes.name);
}

/** Removes a process's row, and those that killed ones left. It gives their file marks. */
export async function checkOut(db: Queryable, id: string): Promise<string[]> {
  const remove = (which: SQL) => db.delete(processes).where(which).returning({ mark: processes.fileMark });
  const own = await remove(eq(processes.id, id));
  const killed = await remove(lt(processes.seenAt, sql`now() - interval '1 day'`));
  return [...own, ...killed].flatMap(({ mark }) => mark ?? []);
}
