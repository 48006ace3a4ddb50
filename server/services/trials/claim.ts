import { eq } from "drizzle-orm";
import { runs } from "#db/schema/event.ts";
import { trials } from "#db/schema/trial.ts";
import type { RunKind } from "#lib/contracts/trial.ts";
import { type ObservedTrial, observe } from "../../observations.ts";
import { markLostCharges } from "../../store/spend.ts";
import { claimTrial } from "../../store/trials.ts";
import type { Runtime } from "../runtime.ts";
import type { Claim, Organiser } from "./organiser.ts";
import { ORGANISERS } from "./organisers.ts";

export type Attempt = Claim<unknown> & { kind: RunKind; organiser: Organiser<unknown> };

export function observedTrial({ kind, trial }: Attempt): ObservedTrial {
  const { id: trialId, runId, role, model, attempt } = trial;
  return { trialId, runId, kind, role, model, attempt };
}

/** Begins a new attempt at a trial, or gives `null` if it has ended since its job was queued. */
export async function beginAttempt(runtime: Runtime, trialId: string): Promise<Attempt | null> {
  const { db } = runtime;
  const [found] = await db
    .select({ id: runs.id, kind: runs.kind, status: trials.status })
    .from(trials)
    .innerJoin(runs, eq(runs.id, trials.runId))
    .where(eq(trials.id, trialId));
  if (!found) return null;

  const organiser = ORGANISERS[found.kind];
  const attempt = await db.transaction(async (tx) => {
    const run = await organiser.lock(tx, found.id);
    const trial = run !== undefined && (await claimTrial(tx, trialId));
    if (!trial) return null;
    await organiser.begin?.(tx, { runtime, run, trial });
    return { runtime, run, trial, kind: found.kind, organiser };
  });

  if (attempt) observe("trial.started", { ...observedTrial(attempt), takeover: found.status === "running" });

  // What the superseded attempt had reserved will never settle, and nobody should wait for it to.
  if (attempt && attempt.trial.interruptions > 0) await markLostCharges(db);
  return attempt;
}
