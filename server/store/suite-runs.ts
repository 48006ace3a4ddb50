import { and, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { suiteRuns, suiteScenarios, suiteTrials } from "#db/schema/suite.ts";
import { trials } from "#db/schema/trial.ts";
import type { Scenario } from "#lib/contracts/scenario.ts";
import type { TrialRole } from "#lib/contracts/trial.ts";
import { type Queue, SHARED_QUEUE, type Standing } from "./queue.ts";
import { OPERATOR_PAYER } from "./spend.ts";
import { cancelTrials } from "./trials.ts";

export type SuiteRunRow = typeof suiteRuns.$inferSelect;
export type SuiteTrialRow = typeof suiteTrials.$inferSelect;

/** Its notices are the id of a trial that has its result, or empty when the run ends. */
export const suiteRunTopic = (id: string): string => `suite-run:${id}`;

/** Who grades in a run that has no judge. */
const CHECKS_ALONE = { model: "checks", identity: "checks", scripted: false };

/** A suite gives way to its own member's battles. Grading goes first, so that trials end before more begin. */
const PRIORITY = { contestant: -600_000_000, grading: -500_000_000 };

/** Every change of a run's state happens under this lock. It comes before those of its trials. */
export async function lockSuiteRun(tx: Transaction, id: string): Promise<SuiteRunRow | undefined> {
  const [run] = await tx.select().from(suiteRuns).where(eq(suiteRuns.id, id)).for("no key update");
  return run;
}

export async function updateSuiteRun(
  db: Queryable,
  run: SuiteRunRow,
  changes: Partial<typeof suiteRuns.$inferInsert>,
): Promise<SuiteRunRow> {
  const [updated = run] = await db.update(suiteRuns).set(changes).where(eq(suiteRuns.id, run.id)).returning();
  return updated;
}

export async function readScenario(db: Queryable, suiteRunId: string, id: string): Promise<Scenario> {
  const [row] = await db
    .select({ scenario: suiteScenarios.scenario })
    .from(suiteScenarios)
    .where(and(eq(suiteScenarios.suiteRunId, suiteRunId), eq(suiteScenarios.id, id)));
  if (!row) throw new Error(`Suite run ${suiteRunId} has no scenario ${id}.`);
  return row.scenario;
}

export function standingOf(run: SuiteRunRow, role: TrialRole): Standing {
  const priority = (role === "contestant" ? PRIORITY.contestant : PRIORITY.grading) - run.number;
  return { owner: run.memberId ?? OPERATOR_PAYER, priority };
}

async function enqueue(
  tx: Transaction,
  queue: Queue,
  run: SuiteRunRow,
  rows: (typeof trials.$inferInsert)[],
): Promise<void> {
  if (rows.length === 0) return;
  const added = await tx.insert(trials).values(rows).returning({ id: trials.id, role: trials.role });
  const jobs = added.map(({ id, role }) => ({ trialId: id, ...standingOf(run, role) }));
  await queue.add(tx, run.queue ?? SHARED_QUEUE, jobs);
}

/**
 * Starts waiting trials until as many are running as the run allows, and gives how many it started. Every
 * scenario's first trial goes before any second one, so a run that is cut short has still seen the most.
 */
export async function startTrials(tx: Transaction, queue: Queue, run: SuiteRunRow): Promise<number> {
  const started = await tx.execute<{ runId: string; id: string }>(sql`
    with next as materialized (
      select id from suite_trials where suite_run_id = ${run.id} and state = 'waiting'
      order by number, position
      limit (
        select greatest(0, ${run.allowed}::int - count(*)) from suite_trials
        where suite_run_id = ${run.id} and state = 'running'
      )
    )
    update suite_trials set state = 'running', detail = null, agent_id = gen_random_uuid()
    where id = any (array(select id from next))
    returning id as "runId", agent_id as id`);
  const { model, identity, scripted } = run;
  const rows = started.map((ids) => ({ ...ids, role: "contestant" as const, model, identity, scripted }));
  await enqueue(tx, queue, run, rows);
  return rows.length;
}

/** Queues the grading of a locked run's trials, in place of any grade that they have. */
export async function startGrading(
  tx: Transaction,
  queue: Queue,
  run: SuiteRunRow,
  which: SQL | undefined,
): Promise<void> {
  const found = await tx
    .update(suiteTrials)
    .set({ state: "grading", grade: null, scores: null })
    .where(and(eq(suiteTrials.suiteRunId, run.id), which))
    .returning({ runId: suiteTrials.id });
  for (const { runId } of found) {
    await enqueue(tx, queue, run, [{ runId, role: "judge", ...(run.judge ?? CHECKS_ALONE) }]);
  }
}

export const underWay = (suiteRunId: string): SQL | undefined =>
  and(eq(suiteTrials.suiteRunId, suiteRunId), inArray(suiteTrials.state, ["running", "grading"]));

/** Takes away the leases of a locked run. What was running waits again, and work that is done keeps. */
export async function haltTrials(tx: Transaction, { id }: SuiteRunRow): Promise<void> {
  const open = await tx.select({ id: suiteTrials.id }).from(suiteTrials).where(underWay(id));
  for (const go of open) await cancelTrials(tx, go.id);
  await tx
    .update(suiteTrials)
    .set({ state: "waiting" })
    .where(and(eq(suiteTrials.suiteRunId, id), eq(suiteTrials.state, "running")));
}
