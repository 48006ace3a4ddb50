import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import { addObservers } from "../../observations.ts";

const REQUEST_SECONDS = [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
const START_SECONDS = [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60];
const WORK_SECONDS = [0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 600, 1800];

/** Gauges that prom-client names as counters, which promtool refuses. Each is the sum of one that stays. */
const MISNAMED = [
  "nodejs_active_handles_total",
  "nodejs_active_requests_total",
  "nodejs_active_resources_total",
];

export type ProcessMetrics = { registry: Registry; stop(): void };

/**
 * Counts what this process does from now on. Every label's values are fixed by the code or by the operator's
 * providers. Models are no label, since a member may name any that a router lists.
 */
export function startProcessMetrics(openStreams: () => number): ProcessMetrics {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  for (const name of MISNAMED) registry.removeSingleMetric(name);

  const named = (name: string, help: string, labelNames: string[] = []) => ({
    name: `melee_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const counter = (name: string, help: string, labels?: string[]): Counter =>
    new Counter(named(`${name}_total`, help, labels));
  const timer = (name: string, help: string, labels: string[], buckets: number[]): Histogram =>
    new Histogram({ ...named(`${name}_duration_seconds`, help, labels), buckets });

  const requests = counter("http_requests", "Requests that have ended.", ["method", "route", "status"]);
  const requestTime = timer(
    "http_request",
    "Time to answer, apart from streams.",
    ["route"],
    REQUEST_SECONDS,
  );
  const battles = counter("battles_ended", "Battles that have ended.", ["status"]);
  const attempts = counter("trial_attempts", "Attempts at trials that have ended.", ["outcome"]);
  const attemptTime = timer("trial", "An attempt's time on the clock.", ["role"], WORK_SECONDS);
  const takeovers = counter("trial_takeovers", "Attempts begun in place of one that never ended.");
  const calls = counter("provider_calls", "Calls to models, each retry apart.", ["provider", "result"]);
  const callTime = timer("provider_call", "Time to a whole reply.", ["provider"], WORK_SECONDS);
  const tokens = counter("provider_tokens", "Tokens, in disjoint buckets.", ["provider", "bucket"]);
  const starts = counter("sandbox_starts", "Sandboxes that were asked for.", ["kind", "result"]);
  const startTime = timer("sandbox_start", "Time until a sandbox is ready.", ["kind"], START_SECONDS);
  const fitTime = timer("board_fit", "Time to refit a board.", ["intervals"], START_SECONDS);
  const slots = new Gauge(named("worker_slots", "Trials that this process may run at once."));
  const busy = new Gauge(named("worker_slots_busy", "Trials that this process is running."));
  new Gauge({
    ...named("streams_open", "Live streams that this process is sending."),
    collect() {
      this.set(openStreams());
    },
  });

  // A series that first appears at 1 shows no increase, so an alert would miss the first failure.
  for (const outcome of Object.keys(OUTCOMES)) attempts.inc({ outcome }, 0);
  for (const status of ["judged", "failed", "cancelled"]) battles.inc({ status }, 0);

  const stop = addObservers({
    "request.ended"({ method, route, status, ms, stream }) {
      requests.inc({ method, route, status });
      if (!stream) requestTime.observe({ route }, ms / 1000);
    },
    "battle.ended": ({ status }) => battles.inc({ status }),
    "trial.started": ({ takeover }) => takeovers.inc(Number(takeover)),
    "trial.ended"({ outcome, role, seconds }) {
      attempts.inc({ outcome });
      if (seconds !== null) attemptTime.observe({ role }, seconds);
    },
    "provider.called"({ provider, result, seconds, usage }) {
      calls.inc({ provider, result });
      if (result === "replied") callTime.observe({ provider }, seconds);
      for (const [bucket, count] of Object.entries(usage ?? {}))
        tokens.inc({ provider, bucket }, Math.max(count, 0));
    },
    "sandbox.started"({ kind, result, seconds }) {
      starts.inc({ kind, result });
      if (result === "ready") startTime.observe({ kind }, seconds);
    },
    "board.fitted": ({ intervals, seconds }) => fitTime.observe({ intervals }, seconds),
    "slots.counted"(counted) {
      slots.set(counted.slots);
      busy.set(counted.busy);
    },
  });
  return { registry, stop };
}
