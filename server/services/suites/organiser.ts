import { eq } from "drizzle-orm";
import { suiteRuns, suiteTrials } from "#db/schema/suite.ts";
import { standingOf } from "../../store/suite-runs.ts";
import type { Organiser } from "../trials/organiser.ts";
import { concludeTrial } from "./conclude.ts";
import type { SuiteFindings, SuiteGo } from "./go.ts";
import { workGrading } from "./grade.ts";
import { workScenario } from "./play.ts";

/**
 * The contestant works a scenario in one trial. Grading that needs a sandbox or a judge is a second one, with
 * the role `judge`, so that it can be repeated on its own.
 */
export const suiteOrganiser: Organiser<SuiteGo, SuiteFindings> = {
  async lock(tx, id) {
    const [go] = await tx
      .select({ suiteRun: suiteRuns, scenarioId: suiteTrials.scenarioId, agentId: suiteTrials.agentId })
      .from(suiteTrials)
      .innerJoin(suiteRuns, eq(suiteRuns.id, suiteTrials.suiteRunId))
      .where(eq(suiteTrials.id, id))
      .for("no key update", { of: suiteRuns });
    return go;
  },

  work: (claim, equipment, signal) =>
    (claim.trial.role === "contestant" ? workScenario : workGrading)(claim, equipment, signal),

  placeOf: ({ run: { suiteRun }, trial }) => ({
    queue: suiteRun.queue,
    ...standingOf(suiteRun, trial.role),
  }),

  conclude: concludeTrial,
};
