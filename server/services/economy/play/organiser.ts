import type { TrialRole } from "#lib/contracts/trial.ts";
import { type EconomyRow, lockEconomy, standingOf } from "../../../store/economies.ts";
import type { Organiser } from "../../trials/organiser.ts";
import { advance } from "./advance.ts";
import { dayStage } from "./day.ts";
import { gradingStage } from "./grading.ts";
import { preparationStage } from "./preparation.ts";
import type { Findings, Stage } from "./stage.ts";

const STAGES: Record<TrialRole, Stage> = {
  planner: preparationStage,
  contestant: dayStage,
  judge: gradingStage,
};

export const economyOrganiser: Organiser<EconomyRow, Findings> = {
  lock: lockEconomy,
  begin: async (tx, claim) => STAGES[claim.trial.role].begin?.(tx, claim),
  work: (claim, equipment, signal) => STAGES[claim.trial.role].work(claim, equipment, signal),
  placeOf: ({ run }) => ({ queue: run.queue, ...standingOf(run) }),

  async conclude(tx, claim, result) {
    await STAGES[claim.trial.role].conclude(tx, claim, result);
    await advance(tx, claim.runtime.queue, claim.run);
  },
};
