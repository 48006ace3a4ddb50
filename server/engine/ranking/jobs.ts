import { Worker } from "node:worker_threads";
import type { ErrorCode } from "#lib/errors.ts";
import type { Estimate } from "#lib/ranking/estimate.ts";
import type { FitSettings } from "#lib/ranking/options.ts";
import type { PackedOrderings } from "#lib/ranking/packed.ts";
import type { Fit } from "#lib/ranking/summary.ts";

export interface FitJob {
  packed: PackedOrderings;
  settings: FitSettings;
  threads: number;
  background: boolean;
}

/** A part in a bootstrap. Its arrays are shared between the threads. */
export interface RefitJob {
  estimate: Estimate;
  refits: Float64Array;
  /** One counter: the next resample that no thread has taken. */
  next: Int32Array;
}

export type Report =
  { kind: "preliminary" | "final"; fit: Fit } | { kind: "refused"; code: ErrorCode; message: string };

/** With a part in a bootstrap, a thread does that and ends. With none, it answers each `FitJob` posted to it. */
export function startThread(part?: RefitJob): Worker {
  // Flags such as --inspect or --input-type are meant for the main thread alone.
  return new Worker(new URL("./thread.ts", import.meta.url), { workerData: { part }, execArgv: [] });
}
