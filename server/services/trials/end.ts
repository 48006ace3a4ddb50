import { afterCommit } from "#db/after-commit.ts";
import { trials } from "#db/schema/trial.ts";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import { observe } from "../../observations.ts";
import { appendEvent } from "../../store/events.ts";
import { SHARED_QUEUE } from "../../store/queue.ts";
import { LeaseLost, leaseHolds, trialEvent } from "../../store/trials.ts";
import { type Attempt, observedTrial } from "./claim.ts";
import type { AttemptResult } from "./organiser.ts";

/** Attempts that a provider or a sandbox may spoil before the trial is left out. */
const MOST_FAULTS = 3;

/** Stores an attempt's result, and with it queues whatever comes next: a retry, or the run's next stage. */
export async function endAttempt(attempt: Attempt, result: AttemptResult): Promise<void> {
  const { runtime, trial, organiser } = attempt;
  const { outcome, detail, tally, answer = "", artifacts = [], skipped = [] } = result;
  const faults = trial.faults + (OUTCOMES[outcome].retried ? 1 : 0);
  const retrying = OUTCOMES[outcome].retried && !result.permanent && faults < MOST_FAULTS;
  const state = retrying
    ? ({ status: "waiting" } as const)
    : ({
        status: "ended",
        outcome,
        work: { answer, detail, artifacts, skipped, ...result.offClock },
        endedAt: new Date(),
      } as const);

  await runtime.db.transaction(async (tx) => {
    const run = await organiser.lock(tx, trial.runId);
    const [ended] = await tx
      .update(trials)
      .set({ ...state, ...tally, faults })
      .where(leaseHolds(trial))
      .returning();
    if (run === undefined || !ended) throw new LeaseLost();
    await appendEvent(tx, trialEvent(trial, { type: "trial.ended", outcome, detail, retrying }));
    const seconds = tally?.seconds ?? null;
    afterCommit(tx, () => observe("trial.ended", { ...observedTrial(attempt), outcome, retrying, seconds }));

    const claim = { runtime, run, trial: ended };
    if (!retrying) return organiser.conclude(tx, claim, result);
    const { queue, ...standing } = organiser.placeOf(claim);
    await runtime.queue.add(tx, queue ?? SHARED_QUEUE, [
      { ...standing, trialId: trial.id, delaySeconds: faults - 1 },
    ]);
  });
}
