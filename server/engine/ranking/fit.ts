import { on } from "node:events";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import type { Ordering } from "#lib/contracts/board.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Fit, FitOptions } from "#lib/ranking/board.ts";
import { settle } from "#lib/ranking/options.ts";
import { OrderingPacker, type PackedOrderings } from "#lib/ranking/packed.ts";
import { type FitJob, type Report, startThread } from "./jobs.ts";
import { giveBack, takeThread } from "./warm-threads.ts";

export interface ThreadedFitOptions extends FitOptions {
  signal?: AbortSignal;
  /** The most threads to use. The result is the same on any number. */
  threads?: number;
  /** Nobody is waiting, so its bootstrap leaves one core alone, and gives way to whatever wants the others. */
  background?: boolean;
  /** Gets the board with the Hessian's intervals, which is ready long before the bootstrap's. */
  onPreliminary?: (fit: Fit) => void;
}

/** Each thread has working arrays of its own, and past a few they only compete for memory. */
const MOST_THREADS = 8;
/** Orderings packed between turns of the event loop: a few milliseconds' worth. */
const PACKING_SLICE = 4096;

/** `fitOrderings`, without holding up the calling thread. */
export async function fitOffThread(
  orderings: readonly Ordering[] | PackedOrderings,
  options: ThreadedFitOptions = {},
): Promise<Fit> {
  const { signal, background = false } = options;
  const cores = Math.max(availableParallelism() - (background ? 1 : 0), 1);
  const threads = options.threads ?? Math.min(cores, MOST_THREADS);
  const settings = settle(options);
  const packed = "places" in orderings ? orderings : await packInSlices(orderings);
  signal?.throwIfAborted();

  // A bootstrap is often aborted, which ends its thread, so it does not get a warm one.
  const warm = settings.resamples === 0;
  const thread = warm ? takeThread() : startThread();
  let fit: Fit | undefined;
  try {
    fit = await fitOn(thread, { packed, settings, threads, background }, options);
    return fit;
  } finally {
    // Ending a thread also ends those that it started.
    await (warm && fit ? giveBack(thread) : thread.terminate());
  }
}

async function fitOn(
  thread: Worker,
  job: FitJob,
  { signal, onPreliminary }: ThreadedFitOptions,
): Promise<Fit> {
  thread.postMessage(job);
  for await (const [message] of on(thread, "message", { signal, close: ["exit"] })) {
    const report: Report = message;
    if (report.kind === "refused") throw new MeleeError(report.code, report.message);
    if (report.kind === "final") return report.fit;
    onPreliminary?.(report.fit);
  }
  throw new Error("The fitting thread ended without a result.");
}

async function packInSlices(orderings: readonly Ordering[]): Promise<PackedOrderings> {
  const packer = new OrderingPacker();
  for (let from = 0; from < orderings.length; from += PACKING_SLICE) {
    for (const ordering of orderings.slice(from, from + PACKING_SLICE)) packer.add(ordering);
    await setImmediate();
  }
  return packer.pack();
}
