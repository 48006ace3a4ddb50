import { sql } from "drizzle-orm";
import type { Runtime } from "../runtime.ts";

/** Less than a probe or a scrape usually waits, so that its caller gets the reason and not a time-out. */
const PATIENCE_MS = 3000;

/** What the database answers, or `undefined` if it fails or is slow. */
export function inTime<Answer>(asked: Promise<Answer>): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE_MS, undefined);
    asked.then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/** Whether the database answers. Anyone may ask, even on a members-only site. */
export async function isHealthy({ db }: Runtime): Promise<boolean> {
  return (await inTime(db.execute(sql`select 1`))) !== undefined;
}
