import { OPEN_STREAMS } from "#lib/contracts/rate-limits.ts";
import { MeleeError } from "#lib/errors.ts";
import { openStream, STREAM_LEASE_SECONDS } from "../store/open-streams.ts";
import type { Context } from "./context.ts";
import { callerOf, isSpared, limitKey } from "./rate-limit.ts";

/** Counts a live stream against its caller, or throws `rate_limited`. It gives what to call when the stream ends. */
export async function countStream(context: Context): Promise<(() => void) | null> {
  const set = context.config.rateLimits.openStreams;
  const caller = context.client && callerOf(context);
  if (set === "off" || !caller || isSpared(context, { isSet: set !== undefined })) return null;

  const most = set ?? OPEN_STREAMS;
  const end = await openStream(context, limitKey(context, "openStreams", caller), most);
  if (end) return end;
  context.log.info({ limit: "openStreams" }, "A rate limit refused a request.");
  const message = `You have as many live views open as one caller may (${most}). Close one, then try again.`;
  throw new MeleeError("rate_limited", message, { retryAfterSeconds: STREAM_LEASE_SECONDS });
}
