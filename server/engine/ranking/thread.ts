import { on, once } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { isMeleeError } from "#lib/errors.ts";
import { Refitter } from "#lib/ranking/bootstrap.ts";
import { type Estimate, estimateStrengths } from "#lib/ranking/estimate.ts";
import { type Fit, summarise } from "#lib/ranking/summary.ts";
import { giveWay } from "../give-way.ts";
import { type FitJob, type RefitJob, type Report, startThread } from "./jobs.ts";

/** Terms × resamples that take about as long as starting a thread, twice over. */
const WORK_WORTH_A_THREAD = 10_000_000;

function report(message: Report): void {
  parentPort?.postMessage(message);
}

async function fit({ packed, settings, threads, background }: FitJob): Promise<Fit> {
  giveWay(background ? "background" : "awaited");
  if (settings.resamples === 0) return summarise(estimateStrengths(packed, settings));
  const estimate = share(estimateStrengths(packed, settings));
  report({ kind: "preliminary", fit: summarise(estimate) });

  const job: RefitJob = {
    estimate,
    refits: new Float64Array(new SharedArrayBuffer(8 * settings.resamples * estimate.models.length)),
    next: new Int32Array(new SharedArrayBuffer(4)),
  };
  const work = settings.resamples * (estimate.tree.termNode.length + estimate.sample.unitOf.length);
  const others = Math.min(threads - 1, Math.floor(work / WORK_WORTH_A_THREAD));
  const ended = Array.from({ length: others }, () => once(startThread(job), "exit"));
  refit(job);
  await Promise.all(ended);
  return summarise(estimate, job.refits);
}

/** A resample's draw and its row depend on its number alone, so it does not matter which thread takes it. */
function refit({ estimate, refits, next }: RefitJob): void {
  const refitter = new Refitter(estimate);
  const take = (): number => Atomics.add(next, 0, 1);
  for (let resample = take(); resample < estimate.settings.resamples; resample = take()) {
    refitter.refit(resample, refits);
  }
}

/** Moves the arrays that grow with the battles to where every thread can read them without a copy. */
function share(estimate: Estimate): Estimate {
  return { ...estimate, tree: shareArrays(estimate.tree), sample: shareArrays(estimate.sample) };
}

function shareArrays<Holder extends object>(holder: Holder): Holder {
  const arrays = Object.entries(holder).flatMap(([name, value]) => {
    if (!(value instanceof Int32Array)) return [];
    const shared = new Int32Array(new SharedArrayBuffer(value.byteLength));
    shared.set(value);
    return [[name, shared]];
  });
  return { ...holder, ...Object.fromEntries(arrays) };
}

async function answer(job: FitJob): Promise<void> {
  try {
    report({ kind: "final", fit: await fit(job) });
  } catch (error) {
    // An error loses its code on the way between threads.
    if (!isMeleeError(error)) throw error;
    report({ kind: "refused", code: error.code, message: error.message });
  }
}

// Next's bundler adds to `workerData`, so its presence alone tells nothing.
if (workerData?.part) refit(workerData.part);
else if (parentPort) for await (const [job] of on(parentPort, "message")) await answer(job);
