import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { sum } from "simple-statistics";
import type { Database } from "#db/client.ts";
import { descendantsOf } from "#tests/support/processes.ts";
import type { Check } from "../ranking/checks.ts";
import type { Process } from "./arena.ts";

/** A figure for sizing, which has no target. */
export const size = (what: string, measured: string): Check => ({ what, measured, target: "", met: true });

/** Melee's own tables and their indexes. The queue's rows go after an hour. */
export async function storedBytes(db: Database): Promise<number> {
  const [row] = await db.execute<{ bytes: number }>(sql`
    select sum(pg_total_relation_size(oid))::float8 as bytes from pg_class
    where relkind = 'r' and relnamespace = 'public'::regnamespace`);
  return row?.bytes ?? 0;
}

/** The proportional set size of a worker's sandboxes, which counts what they share only once. */
export function sandboxMb({ cli }: Process): number {
  const inside = descendantsOf(cli.child.pid);
  const sandboxes = inside.filter(({ parent }) => parent === cli.child.pid).length;
  return sum(inside.map(({ pid }) => proportionalKb(pid))) / 1024 / sandboxes;
}

/** The processor time that a process's main thread has had. */
export function busySeconds({ cli }: Process): number {
  return Number.parseInt(readFileSync(`/proc/${cli.child.pid}/schedstat`, "utf8"), 10) / 1e9;
}

function proportionalKb(pid: number): number {
  try {
    return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1] ?? 0);
  } catch {
    // It has just ended.
    return 0;
  }
}
