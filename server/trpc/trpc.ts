import { initTRPC, type TRPC_ERROR_CODE_KEY, TRPCError } from "@trpc/server";
import { ZodError } from "zod";
import { describeProblems } from "#lib/contracts/parse.ts";
import type { RateLimitName } from "#lib/contracts/rate-limits.ts";
import { type ErrorCode, isMeleeError, type MeleeError } from "#lib/errors.ts";
import { nameRoute } from "../current-request.ts";
import type { Context } from "../services/context.ts";
import { storageFaultBehind } from "../services/storage/room.ts";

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

export function toTrpcError(cause: MeleeError): TRPCError {
  return new TRPCError({ code: TRPC_CODES[cause.code], message: cause.message, cause });
}

/** `limit` is the rate limit that a call takes from, where that is not `change` for a mutation or `stream` for a subscription. */
export type Meta = { limit?: RateLimitName };

const trpc = initTRPC.context<Context>().meta<Meta>().create({ isDev: false });

export const router = trpc.router;

/** Services check permissions, so there is one kind of procedure. Its errors are fit to show. */
export const procedure = trpc.procedure.use(async ({ ctx, path, next }) => {
  nameRoute(`/api/trpc/${path}`);
  const result = await next();
  if (result.ok) return result;

  const { cause, code } = result.error;
  if (isMeleeError(cause)) throw toTrpcError(cause);
  if (code === "BAD_REQUEST" && cause instanceof ZodError) {
    throw new TRPCError({ code, message: describeProblems(cause) });
  }
  if (code !== "INTERNAL_SERVER_ERROR") return result;
  ctx.log.error({ err: cause }, "A procedure failed.");
  const fault = await storageFaultBehind(cause, ctx.env);
  if (fault) throw toTrpcError(fault);
  throw new TRPCError({ code, message: "Something went wrong on the server. Its log has the cause." });
});
