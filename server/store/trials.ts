import { and, asc, eq, inArray, ne, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { builtOnce } from "#db/prepared.ts";
import { trials } from "#db/schema/trial.ts";
import type { TrialEvent } from "#lib/contracts/event.ts";
import { appendEvent, type NewEvent } from "./events.ts";

export type TrialRow = typeof trials.$inferSelect;

/** One attempt's right to write to its trial. The next claim, a cancellation or its own end takes it away. */
export type Lease = Pick<TrialRow, "id" | "runId" | "attempt" | "role" | "label">;

export class LeaseLost extends Error {
  override readonly name = "LeaseLost";
}

export function leaseHolds({
  id,
  attempt,
}: {
  id: string | Placeholder;
  attempt: number | Placeholder;
}): SQL | undefined {
  return and(eq(trials.id, id), eq(trials.attempt, attempt), eq(trials.status, "running"));
}

export function trialEvent({ id, runId, attempt, role, label }: Lease, event: TrialEvent): NewEvent {
  return { runId, trialId: id, attempt, body: { ...event, role, label: label ?? undefined } };
}

/** Starts a new attempt, and so supersedes any other. A trial that has ended is never claimed again. */
export async function claimTrial(tx: Transaction, id: string): Promise<TrialRow | undefined> {
  const fresh = { usage: null, cost: null, seconds: null, steps: null };
  const interruptions = sql`${trials.interruptions} + (${trials.status} = 'running')::int`;
  const [claimed] = await tx
    .update(trials)
    .set({ status: "running", attempt: sql`${trials.attempt} + 1`, interruptions, ...fresh })
    .where(and(eq(trials.id, id), ne(trials.status, "ended")))
    .returning();
  return claimed;
}

/** Ends a locked run's open trials, which takes their leases away. */
export async function cancelTrials(tx: Transaction, runId: string, endedAt = new Date()): Promise<void> {
  const cancelled = await tx
    .update(trials)
    .set({ status: "ended", outcome: "cancelled", endedAt })
    .where(and(eq(trials.runId, runId), ne(trials.status, "ended")))
    .returning();
  for (const trial of cancelled.filter(({ attempt }) => attempt > 0)) {
    const event = { type: "trial.ended", outcome: "cancelled", detail: null, retrying: false } as const;
    await appendEvent(tx, trialEvent(trial, event));
  }
}

/** Those of the leases that no longer hold. */
export async function lostLeases(db: Queryable, leases: readonly Lease[]): Promise<Lease[]> {
  if (leases.length === 0) return [];
  const ids = leases.map(({ id }) => id);
  const running = await db
    .select({ id: trials.id, attempt: trials.attempt })
    .from(trials)
    .where(and(inArray(trials.id, ids), eq(trials.status, "running")));
  return leases.filter(
    (lease) => !running.some(({ id, attempt }) => id === lease.id && attempt === lease.attempt),
  );
}

const trialsOfRun = builtOnce((db) =>
  db
    .select()
    .from(trials)
    .where(eq(trials.runId, sql.placeholder("runId")))
    .orderBy(asc(trials.position), asc(trials.createdAt))
    .prepare("trials_of_run"),
);

/** Contestants in the order submitted, then the judge's trials, oldest first. */
export function readTrials(db: Queryable, runId: string): Promise<TrialRow[]> {
  return trialsOfRun(db).execute({ runId });
}
