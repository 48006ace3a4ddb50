import { eq } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { runs } from "#db/schema/event.ts";
import { trials } from "#db/schema/trial.ts";
import { type Queue, SHARED_QUEUE } from "../../store/queue.ts";
import { ORGANISERS } from "../trials/organisers.ts";

/**
 * Gives each trial the job that it had. One that was running starts again, as after a worker's death. Work that a
 * command had on its own queue needs none: a worker finds that the command is gone.
 */
export async function requeueTrials(tx: Transaction, queue: Queue, ids: readonly string[]): Promise<void> {
  for (const id of new Set(ids)) {
    const [found] = await tx
      .select({ trial: trials, kind: runs.kind })
      .from(trials)
      .innerJoin(runs, eq(runs.id, trials.runId))
      .where(eq(trials.id, id));
    if (!found) continue;
    const organiser = ORGANISERS[found.kind];
    const run = await organiser.lock(tx, found.trial.runId);
    if (run === undefined) continue;
    const { queue: own, ...standing } = organiser.placeOf({ run, trial: found.trial });
    if (own === null) await queue.add(tx, SHARED_QUEUE, [{ ...standing, trialId: id }]);
  }
}
