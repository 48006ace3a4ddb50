import { isMeleeError, type MeleeError } from "#lib/errors.ts";
import { readEnv } from "../env.ts";
import type { Context } from "../services/context.ts";
import { storageFaultBehind } from "../services/storage/room.ts";

/** All that a caller is told of an error that has no refusal. Its own words could hold a query or a key. */
export const UNEXPECTED = "Something went wrong on the server. Its log has the cause.";

/** The refusal that an error amounts to, if any. One that was not meant is logged, even if it left no `context`. */
export async function refusalFor(error: unknown, context?: Context): Promise<MeleeError | null> {
  if (isMeleeError(error)) return error;
  if (context) context.log.error({ err: error }, "A request failed.");
  else console.error(error);
  return storageFaultBehind(error, context?.env ?? readEnv());
}
