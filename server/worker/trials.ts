import { availableParallelism, totalmem } from "node:os";
import { observe } from "../observations.ts";
import { admitWaiting } from "../services/battles/admit.ts";
import { adoptAbandoned } from "../services/battles/adopt.ts";
import { adoptEconomies } from "../services/economy/adopt.ts";
import type { Runtime } from "../services/runtime.ts";
import { stopAbandonedRuns } from "../services/suites/abandoned.ts";
import type { Equipment } from "../services/trials/equipment.ts";
import { BATTLE_ENDED } from "../store/battles.ts";
import { RECONNECTED } from "../store/notices.ts";
import { isOutage } from "../store/outage.ts";
import { HEARTBEAT_SECONDS, queueTopic, SHARED_QUEUE } from "../store/queue.ts";
import { markLostCharges } from "../store/spend.ts";
import { startChore } from "./chore.ts";
import { workSeries } from "./series.ts";
import { Slots } from "./slots.ts";

const POLL_MS = 1000;
const UPKEEP_MS = 2000;
/** While Postgres was away everybody was silent. After it is back, the living get this long to say so. */
const GRACE_MS = 1500;
const HEARTBEAT_MS = (HEARTBEAT_SECONDS * 1000) / 5;

/** Most trials use a small part of the memory that they are allowed. */
const USUAL_SHARE_OF_MEMORY = 0.5;

/**
 * Enough for one whole battle at once, but no more than the machine can carry: under load, entries would
 * time out through no fault of their own.
 */
export function defaultConcurrency({ config }: Runtime): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const fitting = Math.floor(memory / (config.sandbox.memoryMb * 2 ** 20 * USUAL_SHARE_OF_MEMORY));
  return Math.max(1, Math.min(Math.max(5, 2 * availableParallelism()), fitting));
}

export type Working = {
  /** Takes no more jobs. Running trials may finish until `patience` aborts; without it they go back at once. */
  stop(patience?: AbortSignal): Promise<void>;
};

type Taking = { name: string; concurrency?: number; mayTake?(): Promise<boolean> };

/** Takes trials from one queue as slots come free, and does the upkeep that any worker may do. */
export async function workTrials(
  runtime: Runtime,
  equipment: Equipment,
  { name, concurrency = defaultConcurrency(runtime), mayTake = async () => true }: Taking,
): Promise<Working> {
  const { db, queue, notices, log } = runtime;
  const slots = new Slots(runtime, equipment, () => taking.nudge());

  const taking = startChore("take jobs", POLL_MS, log, async () => {
    const free = concurrency - slots.jobs.length;
    if (free > 0 && (await mayTake()) && (await slots.canStore())) {
      for (const job of await queue.take(name, free)) slots.start(job);
    }
    observe("slots.counted", { slots: concurrency, busy: slots.jobs.length });
  });
  const beating = startChore("send its heartbeat", HEARTBEAT_MS, log, async () => {
    await queue.keepAlive(name, slots.jobs);
    await slots.dropLost();
  });
  const admitting = startChore("start waiting battles", UPKEEP_MS, log, () => admitWaiting(runtime));
  let graceUntil = 0;
  function giveGrace(): void {
    graceUntil = performance.now() + GRACE_MS;
  }
  const recovering = startChore("recover lost work", UPKEEP_MS, log, async () => {
    try {
      // During the grace it only looks whether the database is still there.
      await (performance.now() < graceUntil ? db.execute("select") : recover(runtime, name));
      if (graceUntil === Number.POSITIVE_INFINITY) giveGrace();
    } catch (error) {
      // The grace starts only when it answers again, which this may see before the notices do.
      if (isOutage(error)) graceUntil = Number.POSITIVE_INFINITY;
      throw error;
    }
  });

  const series = await workSeries(runtime, equipment, name === SHARED_QUEUE ? null : name);
  const listeners = [
    await notices.listen(queueTopic(name), taking.nudge),
    await notices.listen(BATTLE_ENDED, beating.nudge),
    await notices.listen(BATTLE_ENDED, admitting.nudge),
    await notices.listen(RECONNECTED, giveGrace),
  ];
  return {
    async stop(patience = AbortSignal.abort()) {
      for (const stopListening of listeners) stopListening();
      await Promise.all([taking.stop(), admitting.stop(), recovering.stop(), series.stop()]);
      await slots.drain(patience);
      await beating.stop();
    },
  };
}

/** Takes up what dead workers and killed commands have left. */
async function recover(runtime: Runtime, name: string): Promise<void> {
  await runtime.queue.reclaim(name);
  await markLostCharges(runtime.db);
  if (name !== SHARED_QUEUE) return;
  await adoptAbandoned(runtime);
  await adoptEconomies(runtime);
  await stopAbandonedRuns(runtime);
}
