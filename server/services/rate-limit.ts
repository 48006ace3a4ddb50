import { createHmac } from "node:crypto";
import { type Rate, type RateLimitName, rateLimitOf } from "#lib/contracts/rate-limits.ts";
import { describeWait } from "#lib/display/wait.ts";
import { MeleeError } from "#lib/errors.ts";
import { takeTurns } from "../store/rate-limits.ts";
import { deriveKey } from "../store/secret.ts";
import type { Context } from "./context.ts";
import { hasPublicAddress } from "./guard/public-address.ts";

type Use = {
  /** What a limit that is `per: "subject"` counts by, such as the email that is written to. */
  subject?: string;
  turns?: number;
};

/** Takes a turn from a named limit, or throws `rate_limited`. Call it before the work, and outside a transaction. */
export async function takeTurn(context: Context, name: RateLimitName, use: Use = {}): Promise<void> {
  const rate = rateFor(context, name);
  if (!rate) return;
  const { per, what } = rateLimitOf(name);
  const counted = { address: context.client, caller: callerOf(context), subject: use.subject }[per];
  if (counted === undefined) throw new Error(`The limit "${name}" needs a subject.`);

  const wait = await takeTurns(context.db, limitKey(context, name, counted), rate, use.turns);
  if (wait === 0) return;
  context.log.info({ limit: name }, "A rate limit refused a request.");
  const message = `There have been too many ${what}. Try again in ${describeWait(wait)}.`;
  throw new MeleeError("rate_limited", message, { retryAfterSeconds: wait });
}

/** The rate that this caller is held to, if any. */
export function rateFor(context: Context, name: RateLimitName): Rate | null {
  const limit = rateLimitOf(name);
  const set = context.config.rateLimits[name];
  if (set === "off" || context.client === undefined) return null;
  if (!limit.everywhere && isSpared(context, { isSet: set !== undefined })) return null;
  return { count: set?.count ?? limit.count, seconds: set?.seconds ?? limit.seconds };
}

/** Admins are spared. So is the operator's own machine, on an arena that no other can reach, unless they set the limit. */
export function isSpared(context: Context, { isSet }: { isSet: boolean }): boolean {
  if (context.viewer?.role === "admin") return true;
  return !isSet && context.client === OWN_MACHINE && !hasPublicAddress(context.env);
}

/** The `client` of every request from a loopback address. */
export const OWN_MACHINE = "loopback";

export function callerOf({ viewer, client }: Context): string | undefined {
  return viewer?.id ?? client;
}

export function limitKey({ secret }: Context, name: string, counted: string): string {
  const hash = createHmac("sha256", deriveKey(secret, "rate limits")).update(counted).digest();
  return `${name} ${hash.toString("base64url", 0, 16)}`;
}
