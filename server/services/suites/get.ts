import { type Removed, removedFrom } from "#lib/contracts/retention.ts";
import type { SuiteRun, SuiteTrial } from "#lib/contracts/suite-run.ts";
import { isOwnerOrAdmin } from "../battles/visible.ts";
import type { Context } from "../context.ts";
import { readRun } from "./read-run.ts";
import { removalsIn } from "./removals.ts";
import { isHoldout, mayLookInside, visibleRun } from "./visible.ts";

export type RunView = SuiteRun & { removed: Removed; permissions: { manage: boolean; lookInside: boolean } };

/** With `grades`, each trial carries its checks and rubrics. */
export async function getRun(
  context: Context,
  { id, grades }: { id: string; grades?: boolean },
): Promise<RunView> {
  const row = await visibleRun(context, id);
  const lookInside = mayLookInside(context, row);
  const run = await readRun(context.db, row, { grades: grades && lookInside });
  return {
    ...(lookInside ? run : scoresAlone(run)),
    holdout: isHoldout(context, row),
    removed: removedFrom(await removalsIn(context.db, row)),
    permissions: { manage: isOwnerOrAdmin(context, row), lookInside },
  };
}

/** An error can quote a scenario's file, its set-up or its grader. */
export function withoutDetail({ grade: _grade, ...trial }: SuiteTrial): SuiteTrial {
  return { ...trial, detail: null };
}

function scoresAlone(run: SuiteRun): SuiteRun {
  return {
    ...run,
    problems: run.problems.map(() => ({ file: "A scenario", message: "only admins can read why." })),
    scenarios: run.scenarios.map((scenario) => ({ ...scenario, trials: scenario.trials.map(withoutDetail) })),
  };
}
