import { eq, sql } from "drizzle-orm";
import { suiteTrials } from "#db/schema/suite.ts";
import { lockSuiteRun } from "../../store/suite-runs.ts";
import { readTrials } from "../../store/trials.ts";
import type { Keeper } from "./keeper.ts";

/** A trial is as old as its run's end. Its scenario's files stay: they are the operator's, and all runs share them. */
export const suiteTrialKeeper: Keeper = {
  ended: sql`
    select go.id, null::int as day, false as private, run.ended_at, go.files_removed_at, go.conversations_removed_at
    from suite_trials as go join suite_runs as run on run.id = go.suite_run_id
    where run.ended_at is not null and go.agent_id is not null`,

  async lock(tx, { id }) {
    const isIt = eq(suiteTrials.id, id);
    const [place] = await tx.select({ runId: suiteTrials.suiteRunId }).from(suiteTrials).where(isIt);
    const run = place && (await lockSuiteRun(tx, place.runId));
    const [go] = run?.endedAt ? await tx.select().from(suiteTrials).where(isIt) : [];
    if (!go) return null;
    return {
      marks: go,
      trials: await readTrials(tx, id),
      given: [],
      mark: (marks) => tx.update(suiteTrials).set(marks).where(isIt),
    };
  },
};
