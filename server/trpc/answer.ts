import { type AnyTRPCProcedure, getTRPCErrorShape, type TRPCError } from "@trpc/server";
import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import type { RateLimitName } from "#lib/contracts/rate-limits.ts";
import { retryAfter } from "#lib/errors.ts";
import { checkJsonSize } from "#lib/formats/json-size.ts";
import type { Context } from "../services/context.ts";
import { withSmallBody } from "../site/body.ts";
import { answerWithin } from "../site/limited.ts";
import { appRouter } from "./root.ts";
import { type Meta, toTrpcError } from "./trpc.ts";

const ENDPOINT = "/api/trpc";

export const PROCEDURES: ReadonlyMap<string, AnyTRPCProcedure> = new Map(
  Object.entries(appRouter._def.procedures as object),
);

const LIMIT_OF_TYPE = { query: undefined, mutation: "change", subscription: "stream" } as const;

function limitOf({ _def }: AnyTRPCProcedure): RateLimitName | undefined {
  return (_def.meta as Meta | undefined)?.limit ?? LIMIT_OF_TYPE[_def.type];
}

/** Answers any request under `/api/trpc`. Limits come before tRPC, which would open a stream to refuse one. */
export async function answerTrpc(
  request: Request,
  contextOf: (request: Request) => Promise<Context>,
): Promise<Response> {
  let context: Context | undefined;
  try {
    context = await contextOf(request);
    const procedure = PROCEDURES.get(procedureName(request));
    const answer = call.bind(null, context);
    const limit = procedure && limitOf(procedure);
    return await answerWithin(context, limit, request, request.body ? withSmallBody(answer) : answer);
  } catch (error) {
    return refusal(await toTrpcError(error, context));
  }
}

/** As tRPC reads it, so that no other spelling of a name escapes its limit. */
function procedureName({ url }: Request): string {
  const written = new URL(url).pathname.slice(ENDPOINT.length).replace(/^\/+|\/+$/g, "");
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}

async function call(context: Context, request: Request): Promise<Response> {
  checkJsonSize(
    request.body ? await request.clone().text() : (new URL(request.url).searchParams.get("input") ?? ""),
  );
  return fetchRequestHandler({
    endpoint: ENDPOINT,
    req: request,
    router: appRouter,
    // One request is one call, so that a limit on requests is a limit on work.
    allowBatching: false,
    createContext: () => context,
    responseMeta: ({ errors }) => ({ headers: new Headers(retryAfter(errors[0]?.cause)) }),
  });
}

function refusal(thrown: TRPCError): Response {
  const unknown = { type: "unknown", path: undefined, input: undefined, ctx: undefined } as const;
  const error = getTRPCErrorShape({ config: appRouter._def._config, error: thrown, ...unknown });
  return Response.json({ error }, { status: error.data.httpStatus, headers: retryAfter(thrown.cause) });
}
