import { and, eq, inArray, or, type SQLWrapper } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { suiteScenarios, suiteTrials } from "#db/schema/suite.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { PARTS, requireKept } from "#lib/contracts/retention.ts";
import type { ScenarioProblem, ScenarioSelection } from "#lib/contracts/scenario.ts";
import { type RunPace, type RunRequest, runPaceSchema, runRequestSchema } from "#lib/contracts/suite-run.ts";
import { MeleeError } from "#lib/errors.ts";
import { fromUsd } from "#lib/pricing/money.ts";
import { isRefusal } from "#lib/storage-fault.ts";
import { plainProfile } from "#lib/suites/profile.ts";
import { recordIfNotOwner } from "../../store/audit.ts";
import { lockSuiteRun, type SuiteRunRow, startGrading, updateSuiteRun } from "../../store/suite-runs.ts";
import { playerOf } from "../battles/terms.ts";
import type { Context } from "../context.ts";
import { mayUseUnpriced, requirePrices } from "../guard/spending.ts";
import { resolveContestant } from "../harnesses/resolve.ts";
import { resolveModel } from "../models/resolve.ts";
import { stopAbandonedRuns } from "./abandoned.ts";
import { advanceRun } from "./advance.ts";
import { getRun, type RunView } from "./get.ts";
import { type Plan, planRun } from "./plan.ts";
import { removalsIn } from "./removals.ts";
import { checkMembersRun, checkRoomForRun } from "./start.ts";
import { addMissingTrials, type Changes, storeScenarios } from "./store-plan.ts";
import { isHoldout, ownRun } from "./visible.ts";

/** What only a command may add to a run: more scenarios, more trials of each, and a judge if it has none. */
export type Extension = Pick<RunRequest, "trials" | "holdout" | "judge"> & {
  queue?: string;
  selection?: ScenarioSelection;
};

/** `unread` is why the run's folder could not be read, in which case it goes on from its own copy. */
export type Continued = RunView & { changes: Changes & { unread: string | null } };

/** Takes a run up again. No trial that counts is run twice, and one whose grading failed is only graded again. */
export async function continueRun(
  context: Context,
  { id, ...input }: RunPace & { id: string },
  extension: Extension = {},
): Promise<Continued> {
  const pace = parseInput(runPaceSchema, input);
  const { trials } = parseInput(runRequestSchema.pick({ trials: true }), extension);
  const found = await ownRun(context, id);
  const holdout = isHoldout(context, found) || extension.holdout === true;
  checkMembersRun(context, { ...pace, holdout });
  await requirePrices(context, [await resolveContestant(context, found.model)]);
  const judge =
    found.judge ?? (extension.judge ? playerOf(await resolveModel(context, extension.judge)) : null);
  if (judge && !(await mayUseUnpriced(context)))
    await requirePrices(context, [await resolveModel(context, judge.model)]);
  await stopAbandonedRuns(context);
  const { plan, unread } = await planAgain(context, { ...found, judge }, extension.selection);

  const changes = await context.db.transaction(async (tx) => {
    const before = await lockSuiteRun(tx, id);
    if (!before || before.status === "running") {
      throw new MeleeError("conflict", `Run ${id} is still going. Wait for it, or cancel it first.`);
    }
    requireKept(await removalsIn(tx, before), PARTS, `Run ${id} cannot be continued, so start a new one.`);
    if (trials !== undefined && trials < before.trials) {
      const has = `Run ${id} has ${before.trials} trials of each scenario`;
      throw new MeleeError("bad_input", `${has}, and cannot go down to ${trials}. Start a new run for that.`);
    }
    await checkRoomForRun(context, tx);
    await recordIfNotOwner(tx, context.viewer, before, {
      action: "run.resumed",
      subject: `the suite run ${id}`,
    });
    const changed = await storeScenarios(tx, before, plan?.scenarios ?? []);
    const { parallel = before.parallel, budgetUsd } = pace;
    const run = await updateSuiteRun(tx, before, {
      ...{ status: "running", cause: null, result: null, endedAt: null, failuresInARow: 0 },
      ...{ judge, parallel, allowed: parallel },
      holdout: holdout || plan?.holdout,
      scripted: before.scripted || judge?.scripted === true,
      queue: extension.queue ?? null,
      trials: trials ?? before.trials,
      budget: budgetUsd === undefined ? before.budget : fromUsd(budgetUsd),
      problems: plan ? await stillMissing(tx, id, plan.problems) : before.problems,
    });
    await addMissingTrials(tx, run);

    const { state, scenarioId, suiteRunId } = suiteTrials;
    if (pace.rerunExecutionFailures) {
      await tx
        .update(suiteTrials)
        .set({ state: "waiting" })
        .where(and(eq(suiteRunId, id), eq(state, "left_out")));
    }
    const newlyJudged = judge && !before.judge ? inArray(scenarioId, withRubrics(tx, id)) : undefined;
    const isStale = and(eq(state, "graded"), or(inArray(scenarioId, changed.regraded), newlyJudged));
    await startGrading(tx, context.queue, run, or(inArray(state, ["grading", "grading_error"]), isStale));
    await advanceRun(tx, context.queue, run);
    return changed;
  });
  return { ...(await getRun(context, { id })), changes: { ...changes, unread } };
}

async function planAgain(
  context: Context,
  { folder, model, judge, profile, selection: stored }: SuiteRunRow,
  selection?: ScenarioSelection,
): Promise<{ plan: Plan | null; unread: string | null }> {
  try {
    const asked = { ...(selection ?? stored), profile: plainProfile(profile) };
    const plan = await planRun(context, folder, asked, { model, judge });
    if (plan.profile === profile) return { plan, unread: null };
    throw new MeleeError(
      "bad_input",
      `The scenarios that are selected now are not all of its profile, ${profile}.`,
    );
  } catch (error) {
    if (selection || !isRefusal(error)) throw error;
    return { plan: null, unread: error.message };
  }
}

/** A file that has broken since the run copied it is no loss to the run. */
async function stillMissing(
  tx: Transaction,
  id: string,
  problems: ScenarioProblem[],
): Promise<ScenarioProblem[]> {
  const rows = await tx
    .select({ heading: suiteScenarios.heading })
    .from(suiteScenarios)
    .where(eq(suiteScenarios.suiteRunId, id));
  const sources = new Set(rows.map(({ heading }) => heading.source));
  return problems.filter(({ file }) => !sources.has(file));
}

function withRubrics(tx: Transaction, id: string): SQLWrapper {
  return tx
    .select({ id: suiteScenarios.id })
    .from(suiteScenarios)
    .where(and(eq(suiteScenarios.suiteRunId, id), eq(suiteScenarios.hasRubric, true)));
}
