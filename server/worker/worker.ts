import { cancelWorkOfSuspended } from "../services/accounts/unfinished.ts";
import { guardSandboxes } from "../services/guard/worker.ts";
import type { Runtime } from "../services/runtime.ts";
import { openEquipment } from "../services/trials/equipment.ts";
import { sweepCallTickets } from "../store/call-slots.ts";
import { SHARED_QUEUE } from "../store/queue.ts";
import { sweepRateLimits } from "../store/rate-limits.ts";
import { startBoardRefits } from "./boards.ts";
import { startChore } from "./chore.ts";
import { fitnessCheck } from "./guard.ts";
import { startPruning } from "./pruning.ts";
import { startQuotaSettling } from "./quota.ts";
import { type Working, workTrials } from "./trials.ts";

const SWEEP_MS = 15 * 60 * 1000;
const SUSPENDED_MS = 10_000;
const TICKETS_MS = 30_000;

/** Works the shared queue and keeps the boards fitted. Any number of workers may share one database. */
export async function startWorker(
  runtime: Runtime,
  { concurrency }: { concurrency?: number } = {},
): Promise<Working> {
  const opened = openEquipment(runtime);
  const equipment = { ...opened, sandboxes: guardSandboxes(runtime, opened.sandboxes) };
  const trials = await workTrials(runtime, equipment, {
    name: SHARED_QUEUE,
    concurrency,
    mayTake: fitnessCheck(runtime),
  });
  const refits = await startBoardRefits(runtime);
  const quota = await startQuotaSettling(runtime);
  const { db, log } = runtime;
  const pruning = startPruning(runtime);
  const limits = startChore("clear spent rate limits", SWEEP_MS, log, () => sweepRateLimits(db));
  const suspended = startChore("cancel suspended members' work", SUSPENDED_MS, log, () =>
    cancelWorkOfSuspended(runtime),
  );
  const tickets = startChore("remove lapsed call tickets", TICKETS_MS, log, () => sweepCallTickets(db));
  return {
    async stop(patience) {
      await Promise.all([
        trials.stop(patience),
        refits.stop(),
        tickets.stop(),
        quota.stop(),
        pruning.stop(),
        limits.stop(),
        suspended.stop(),
      ]);
      await equipment.close();
    },
  };
}
