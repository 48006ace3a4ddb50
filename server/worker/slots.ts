import { setTimeout as sleep } from "node:timers/promises";
import type { Runtime } from "../services/runtime.ts";
import { beginAttempt } from "../services/trials/claim.ts";
import type { Equipment } from "../services/trials/equipment.ts";
import { workAttempt } from "../services/trials/work.ts";
import { throughOutage } from "../store/outage.ts";
import type { TrialJob } from "../store/queue.ts";
import { type Lease, LeaseLost, lostLeases } from "../store/trials.ts";
import { type StorageWatch, watchStorage } from "./storage-watch.ts";

/** After a fault of ours, so that a broken disk or database is not met again at once. */
const REST_MS = 2000;

type Slot = { job: TrialJob; abandon: AbortController; lease?: Lease; done?: Promise<void> };

/** The trials that one worker is running. */
export class Slots {
  readonly #runtime: Runtime;
  readonly #equipment: Equipment;
  readonly #onFree: () => void;
  readonly #storage: StorageWatch;
  readonly #taken = new Set<Slot>();

  constructor(runtime: Runtime, equipment: Equipment, onFree: () => void) {
    this.#runtime = runtime;
    this.#equipment = equipment;
    this.#onFree = onFree;
    this.#storage = watchStorage(runtime);
  }

  /** Whether the work of a trial that started now could be stored. */
  canStore(): Promise<boolean> {
    return this.#storage.isWell();
  }

  get jobs(): TrialJob[] {
    return [...this.#taken].map(({ job }) => job);
  }

  start(job: TrialJob): void {
    const slot: Slot = { job, abandon: new AbortController() };
    this.#taken.add(slot);
    slot.done = this.#work(slot)
      // The job's heartbeat stops with its slot, so the queue will put it back.
      .catch((error: unknown) => this.#runtime.log.warn({ err: error }, "A job could not be handed in."))
      .finally(() => {
        this.#taken.delete(slot);
        this.#onFree();
      });
  }

  /** Stops the attempts that have been cancelled, or taken over by another worker. */
  async dropLost(): Promise<void> {
    const leases = [...this.#taken].flatMap(({ lease }) => lease ?? []);
    const lost = await lostLeases(this.#runtime.db, leases);
    for (const { lease, abandon } of this.#taken) {
      if (lease && lost.includes(lease)) abandon.abort(new LeaseLost());
    }
  }

  /** Lets the attempts run until `patience` aborts. Then it stops them, and gives their jobs back to start again. */
  async drain(patience: AbortSignal): Promise<void> {
    const abandonAll = (): void => {
      for (const { abandon } of this.#taken) abandon.abort();
    };
    if (patience.aborted) abandonAll();
    patience.addEventListener("abort", abandonAll);
    await Promise.all([...this.#taken].map(({ done }) => done));
    patience.removeEventListener("abort", abandonAll);
  }

  async #work(slot: Slot): Promise<void> {
    const { queue } = this.#runtime;
    const handIn = (await this.#attempt(slot)) === "over" ? queue.complete : queue.giveBack;
    await throughOutage(() => handIn(slot.job), slot.abandon.signal);
  }

  async #attempt(slot: Slot): Promise<"over" | "interrupted"> {
    const { log } = this.#runtime;
    const { job, abandon } = slot;
    try {
      const attempt = await beginAttempt(this.#runtime, job.data.trialId);
      slot.lease = attempt?.trial;
      if (attempt) await workAttempt(attempt, this.#equipment, abandon.signal);
    } catch (error) {
      if (error instanceof LeaseLost) return "over";
      this.#storage.hear(error);
      if (!abandon.signal.aborted) {
        log.error(
          { err: error, trialId: job.data.trialId },
          "A trial was interrupted, and will start again.",
        );
        await sleep(REST_MS, undefined, { signal: abandon.signal }).catch(() => {});
      }
      return "interrupted";
    }
    return "over";
  }
}
