import type { Transaction } from "#db/client.ts";
import type { OffClock } from "#lib/contracts/check.ts";
import type { Ending, TrialResult } from "../../engine/trial/trial.ts";
import type { Standing } from "../../store/queue.ts";
import type { TrialRow } from "../../store/trials.ts";
import type { Runtime } from "../runtime.ts";
import type { Equipment } from "./equipment.ts";

/** One claimed attempt at a trial, and the run that it belongs to as that stood under its lock. */
export type Claim<Run> = { runtime: Runtime; run: Run; trial: TrialRow };

export type AttemptResult = Ending & Partial<TrialResult> & { offClock?: OffClock };

/**
 * What one kind of run, such as a battle, does with its trials. Leases, retries and the log are the same for
 * all. `Findings` is whatever `work` has to tell `conclude`; an attempt that could not start has none.
 */
export type Organiser<Run, Findings = unknown> = {
  /** Takes the lock under which the run's state changes. It comes before those of its trials. */
  lock(tx: Transaction, runId: string): Promise<Run | undefined>;
  /** In the transaction that claims a trial. */
  begin?(tx: Transaction, claim: Claim<Run>): Promise<void>;
  /** Stores nothing final. If it rejects, the attempt counts as interrupted and starts again. */
  work(
    claim: Claim<Run>,
    equipment: Equipment,
    signal: AbortSignal,
  ): Promise<AttemptResult & Partial<Findings>>;
  /** Where a retry goes: a command's own queue or, with `null`, the shared one. */
  placeOf(claim: Omit<Claim<Run>, "runtime">): Standing & { queue: string | null };
  /** Moves the run on, under its lock, in the transaction that ends the trial for good. */
  conclude(tx: Transaction, claim: Claim<Run>, result: AttemptResult & Partial<Findings>): Promise<void>;
};
