import { setTimeout as sleep } from "node:timers/promises";
import { settleQuota } from "../services/quota/settle.ts";
import type { Runtime } from "../services/runtime.ts";
import { ORDERINGS_TOPIC } from "../store/orderings.ts";
import { UsesCopy } from "../store/quota.ts";
import { startChore } from "./chore.ts";

const SWEEP_MS = 5000;
/** A settlement reads every battle, so it rests in proportion: at any size it takes a twentieth of the time. */
const REST_TIMES_WORK = 19;
const LONGEST_REST_MS = 30_000;

/** Settles the quota after verdicts and moderation, off the path of both. */
export async function startQuotaSettling(runtime: Runtime): Promise<{ stop(): Promise<void> }> {
  const copy = new UsesCopy();
  const stopping = new AbortController();
  const chore = startChore("settle the quota", SWEEP_MS, runtime.log, async () => {
    const began = performance.now();
    if (!(await settleQuota(runtime, copy))) return;
    const rest = Math.min((performance.now() - began) * REST_TIMES_WORK, LONGEST_REST_MS);
    await sleep(rest, null, { signal: stopping.signal }).catch(() => {});
  });
  const stopListening = await runtime.notices.listen(ORDERINGS_TOPIC, chore.nudge);
  return {
    stop() {
      stopListening();
      stopping.abort();
      return chore.stop();
    },
  };
}
