import type { z } from "zod";
import type { RateLimitName } from "#lib/contracts/rate-limits.ts";
import type { Context } from "../services/context.ts";

export type ParamsOf<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name extends `${infer Bare}*` ? Bare : Name, string> & ParamsOf<Rest>
  : unknown;

export type RouteCall<Params, Query> = { context: Context; request: Request; params: Params; query: Query };

/** One row of the REST table, from which come both the routing and the OpenAPI document. */
export type Route<Path extends string = string, Query = unknown> = {
  method: "GET" | "POST";
  /** Below `/api/v1`. `{name}` takes one segment, and a final `{name*}` takes the rest. */
  path: Path;
  /** Names the operation for generated clients. */
  name: string;
  summary: string;
  needsToken?: boolean;
  /** The rate limit that a call takes from. For a POST it is `change`, unless another is named. */
  limit?: RateLimitName;
  query?: z.ZodType<Query>;
  /** For the document. The handler reads the body itself, within its own limit. */
  body?: z.ZodType;
  reply: { status?: number; description: string; mediaType?: string; schema?: z.ZodType };
  /** Gives a `Response`, or else a value to send as JSON. */
  handle(call: RouteCall<ParamsOf<Path>, Query>): Promise<unknown>;
};

/** Infers a handler's parameters from its path and its query's schema. */
export function defineRoute<const Path extends string, Query = unknown>(route: Route<Path, Query>): Route {
  return route as Route;
}

export function limitOf({ limit, method }: Route): RateLimitName | undefined {
  return limit ?? (method === "POST" ? "change" : undefined);
}
