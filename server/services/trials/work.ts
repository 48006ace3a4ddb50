import { outlastStorageFaults } from "../../engine/trial/outlast.ts";
import { throughOutage } from "../../store/outage.ts";
import type { Attempt } from "./claim.ts";
import { endAttempt } from "./end.ts";
import type { Equipment } from "./equipment.ts";

/** Each attempt costs money, so a trial that keeps taking its worker down must stop somewhere. */
const MOST_INTERRUPTIONS = 8;

/** Works a claimed attempt to its end. If this rejects, nothing final was stored, and the job must run again. */
export async function workAttempt(
  attempt: Attempt,
  equipment: Equipment,
  signal: AbortSignal,
): Promise<void> {
  if (attempt.trial.interruptions >= MOST_INTERRUPTIONS) {
    const detail = `It was interrupted ${MOST_INTERRUPTIONS} times. The worker's log has the cause.`;
    return endAttempt(attempt, { outcome: "sandbox_error", detail, permanent: true });
  }
  const result = await attempt.organiser.work(attempt, equipment, signal);
  // Work that is done and paid for waits for the database. If it was stored after all, the lease has gone.
  return outlastStorageFaults({ signal }, () => throughOutage(() => endAttempt(attempt, result), signal));
}
