import { timingSafeEqual } from "node:crypto";
import { Registry } from "prom-client";
import { MeleeError } from "#lib/errors.ts";
import { requireAdmin } from "../context.ts";
import type { Runtime } from "../runtime.ts";
import { identifyBearer } from "../tokens/identify.ts";
import { hashSecret } from "../tokens/secret.ts";
import { readArenaMetrics } from "./arena-metrics.ts";
import type { ProcessMetrics } from "./process-metrics.ts";

/** Every metric in Prometheus's text format, for the bearer of the metrics token or of an admin's. */
export async function scrapeMetrics(
  runtime: Runtime,
  { registry }: ProcessMetrics,
  token: string | undefined,
): Promise<{ text: string; contentType: string }> {
  if (!token) {
    throw new MeleeError(
      "unauthenticated",
      "Send MELEE_METRICS_TOKEN, or an admin's API token, as a bearer token.",
    );
  }
  // The metrics token is checked without the database, so that the metrics can say when that is down.
  if (!isMetricsToken(runtime, token))
    requireAdmin({ ...runtime, viewer: await identifyBearer(runtime, token) });
  const all = Registry.merge([await readArenaMetrics(runtime), registry]);
  return { text: await all.metrics(), contentType: all.contentType };
}

function isMetricsToken({ env }: Runtime, token: string): boolean {
  const hashed = (text: string): Buffer => Buffer.from(hashSecret(text));
  return env.metricsToken !== undefined && timingSafeEqual(hashed(token), hashed(env.metricsToken));
}
