import { and, type Column, eq, inArray, isNotNull, isNull, type SQL } from "drizzle-orm";
import { members } from "#db/schema/account.ts";
import { battles } from "#db/schema/battle.ts";
import { economies } from "#db/schema/economy.ts";
import { series } from "#db/schema/series.ts";
import { suiteRuns } from "#db/schema/suite.ts";
import { isMeleeError } from "#lib/errors.ts";
import { cancelBattle } from "../battles/cancel.ts";
import { type Context, OPERATOR } from "../context.ts";
import { cancelEconomy } from "../economy/stop.ts";
import type { Runtime } from "../runtime.ts";
import { cancelSeries } from "../series/cancel.ts";
import { cancelRun } from "../suites/cancel.ts";

/** A series comes before battles, since it would start more of them. */
const UNFINISHED = [
  { table: series, isOpen: eq(series.status, "running"), cancel: cancelSeries },
  { table: battles, isOpen: isNull(battles.endedAt), cancel: cancelBattle },
  { table: suiteRuns, isOpen: eq(suiteRuns.status, "running"), cancel: cancelRun },
  { table: economies, isOpen: inArray(economies.status, ["running", "paused"]), cancel: cancelEconomy },
];

export function cancelWorkOf(context: Context, memberId: string): Promise<void> {
  return cancelUnfinished(context, (owner) => eq(owner, memberId));
}

/** For workers. It catches what a request in flight started after a suspension, and what a killed server left. */
export function cancelWorkOfSuspended(runtime: Runtime): Promise<void> {
  const suspended = runtime.db.select({ id: members.id }).from(members).where(isNotNull(members.suspendedAt));
  return cancelUnfinished({ ...runtime, viewer: OPERATOR }, (owner) => inArray(owner, suspended));
}

async function cancelUnfinished(context: Context, isTheirs: (owner: Column) => SQL): Promise<void> {
  for (const { table, isOpen, cancel } of UNFINISHED) {
    const open = await context.db
      .select({ id: table.id })
      .from(table)
      .where(and(isOpen, isTheirs(table.memberId)));
    for (const each of open) await cancel(context, each).catch(unlessDeleted);
  }
}

/** What was deleted since it was listed needs nothing more. */
export function unlessDeleted(error: unknown): void {
  if (!isMeleeError(error) || error.code !== "not_found") throw error;
}
