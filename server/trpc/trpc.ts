import { getTRPCErrorFromUnknown, initTRPC, type TRPC_ERROR_CODE_KEY, TRPCError } from "@trpc/server";
import { ZodError } from "zod";
import { describeProblems } from "#lib/contracts/parse.ts";
import type { RateLimitName } from "#lib/contracts/rate-limits.ts";
import { type ErrorCode, isMeleeError } from "#lib/errors.ts";
import { nameRoute } from "../current-request.ts";
import type { Context } from "../services/context.ts";
import { refusalFor, UNEXPECTED } from "../site/failure.ts";
import { KEEP_ALIVE_MS } from "../site/keep-alive.ts";

const TRPC_CODES: Record<ErrorCode, TRPC_ERROR_CODE_KEY> = {
  bad_input: "BAD_REQUEST",
  unauthenticated: "UNAUTHORIZED",
  forbidden: "FORBIDDEN",
  not_found: "NOT_FOUND",
  conflict: "CONFLICT",
  removed: "NOT_FOUND",
  cap_reached: "TOO_MANY_REQUESTS",
  rate_limited: "TOO_MANY_REQUESTS",
  unavailable: "SERVICE_UNAVAILABLE",
  storage_full: "SERVICE_UNAVAILABLE",
};

/** Any error, as a caller may see it. */
export async function toTrpcError(error: unknown, context?: Context): Promise<TRPCError> {
  const cause = await refusalFor(error, context);
  if (!cause) return new TRPCError({ code: "INTERNAL_SERVER_ERROR", message: UNEXPECTED });
  return new TRPCError({ code: TRPC_CODES[cause.code], message: cause.message, cause });
}

/** `limit` is the rate limit that a call takes from, where that is not `change` for a mutation or `stream` for a subscription. */
export type Meta = { limit?: RateLimitName };

const trpc = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({ isDev: false, sse: { ping: { enabled: true, intervalMs: KEEP_ALIVE_MS } } });

export const router = trpc.router;

/** Services check permissions, so there is one kind of procedure. Its errors are fit to show. */
export const procedure = trpc.procedure.use(async ({ ctx, path, type, next }) => {
  nameRoute(`/api/trpc/${path}`);
  const result = await next();
  if (!result.ok) throw await fitToShow(ctx, result.error);
  return type === "subscription"
    ? { ...result, data: shown(ctx, result.data as AsyncIterable<unknown>) }
    : result;
});

/** A subscription fails as it is read, long after its procedure has returned. */
async function* shown(context: Context, events: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  try {
    yield* events;
  } catch (error) {
    throw await fitToShow(context, getTRPCErrorFromUnknown(error));
  }
}

async function fitToShow(context: Context, error: TRPCError): Promise<TRPCError> {
  const { cause, code } = error;
  if (isMeleeError(cause) || code === "INTERNAL_SERVER_ERROR") return toTrpcError(cause, context);
  if (code === "BAD_REQUEST" && cause instanceof ZodError) {
    return new TRPCError({ code, message: describeProblems(cause) });
  }
  return error;
}
