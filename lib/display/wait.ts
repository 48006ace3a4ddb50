import { z } from "zod";
import { returnPath } from "../contracts/account.ts";
import { plural } from "./number.ts";

/** Where a page that meets a rate limit sends its reader. */
export const WAIT_PATH = "/wait";

export const waitQuerySchema = z.object({
  seconds: z.coerce.number().int().min(1).max(86_400).catch(60),
  next: z.string().catch("/").transform(returnPath),
});

export function waitPath(seconds: number, next: string): string {
  return `${WAIT_PATH}?${new URLSearchParams({ seconds: String(seconds), next })}`;
}

/** A wait in words, rounded up so that trying again then works: "40 seconds", "3 minutes". */
export function describeWait(seconds: number): string {
  if (seconds < 60) return counted(seconds, "second");
  return seconds <= 90 * 60 ? counted(seconds / 60, "minute") : counted(seconds / 3600, "hour");
}

function counted(amount: number, unit: string): string {
  return plural(Math.max(1, Math.ceil(amount)), unit);
}
