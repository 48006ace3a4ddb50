import { parseInput } from "#lib/contracts/parse.ts";
import { ERROR_CODES, MeleeError, retryAfter } from "#lib/errors.ts";
import { nameRoute } from "../current-request.ts";
import type { Context } from "../services/context.ts";
import { refusalFor, UNEXPECTED } from "../site/failure.ts";
import { answerWithin } from "../site/limited.ts";
import { openApiDocument } from "./openapi.ts";
import { defineRoute, limitOf, type Route, type RouteCall } from "./route.ts";
import { battleFileRoutes } from "./routes/battle-files.ts";
import { battleReportRoutes } from "./routes/battle-reports.ts";
import { battleRoutes } from "./routes/battles.ts";
import { boardRoutes } from "./routes/boards.ts";
import { coworkerRoutes } from "./routes/coworker.ts";
import { economyRoutes } from "./routes/economies.ts";
import { harnessRoutes } from "./routes/harnesses.ts";
import { judgeRoutes } from "./routes/judges.ts";
import { ledgerRoutes } from "./routes/ledgers.ts";
import { memberRoutes } from "./routes/members.ts";
import { modelRoutes } from "./routes/models.ts";
import { moderationRoutes } from "./routes/moderation.ts";
import { reportedRoutes } from "./routes/reported.ts";
import { seriesRoutes } from "./routes/series.ts";
import { submittingRoutes } from "./routes/submitting.ts";
import { suiteRunRoutes } from "./routes/suite-runs.ts";
import { suiteTrialRoutes } from "./routes/suite-trials.ts";
import { suiteRoutes } from "./routes/suites.ts";
import { voteRoutes } from "./routes/votes.ts";

const PREFIX = "/api/v1";

/** Made once: it takes far longer than any other answer that anyone may ask for. */
let document: object | undefined;

export const ROUTES: readonly Route[] = [
  ...battleRoutes,
  ...submittingRoutes,
  ...battleFileRoutes,
  ...moderationRoutes,
  ...battleReportRoutes,
  ...memberRoutes,
  ...modelRoutes,
  ...boardRoutes,
  ...judgeRoutes,
  ...voteRoutes,
  ...seriesRoutes,
  ...suiteRoutes,
  ...suiteRunRoutes,
  ...suiteTrialRoutes,
  ...reportedRoutes,
  ...economyRoutes,
  ...ledgerRoutes,
  ...coworkerRoutes,
  ...harnessRoutes,
  defineRoute({
    method: "GET",
    path: "/openapi.json",
    name: "getOpenApi",
    summary: "Get this document",
    reply: { description: "An OpenAPI 3.1 document" },
    handle: async (): Promise<object> => (document ??= openApiDocument(ROUTES, PREFIX)),
  }),
];

const MATCHERS = ROUTES.map((route) => {
  const pattern = route.path
    .replaceAll(".", "\\.")
    .replace(/\{(\w+)\*\}/, "(?<$1>.+)")
    .replace(/\{(\w+)\}/g, "(?<$1>[^/]+)");
  return { route, pattern: new RegExp(`^${PREFIX}${pattern}$`) };
});

/** Answers any request under `/api/v1`, and turns every error into the one JSON shape. */
export async function answerRest(
  request: Request,
  contextOf: (request: Request) => Promise<Context>,
): Promise<Response> {
  let context: Context | undefined;
  try {
    const url = new URL(request.url);
    const { route, params } = findRoute(request.method, url.pathname);
    nameRoute(PREFIX + route.path);
    context = await contextOf(request);
    const query = route.query && parseInput(route.query, Object.fromEntries(url.searchParams));
    return await answerRoute(route, { context, request, params, query });
  } catch (error) {
    const known = await refusalFor(error, context);
    return known ? refusal(known) : json({ error: { code: "internal", message: UNEXPECTED } }, 500);
  }
}

function answerRoute(route: Route, call: RouteCall<unknown, unknown>): Promise<Response> {
  async function answer(request: Request): Promise<Response> {
    const reply = await route.handle({ ...call, request });
    return reply instanceof Response ? reply : json(reply, route.reply.status ?? 200);
  }
  // Such a visitor is about to be asked for a token, which is more use to them than being told to wait.
  if (route.needsToken && !call.context.viewer) return answer(call.request);
  return answerWithin(call.context, limitOf(route), call.request, answer);
}

function refusal(error: MeleeError): Response {
  const { code, message } = error;
  return json({ error: { code, message } }, ERROR_CODES[code].status, retryAfter(error));
}

function json(body: unknown, status: number, headers: Record<string, string> = {}): Response {
  const challenge = status === 401 && { "www-authenticate": "Bearer" };
  return Response.json(body, { status, headers: { "cache-control": "no-store", ...challenge, ...headers } });
}

function findRoute(method: string, path: string): { route: Route; params: Record<string, string> } {
  for (const { route, pattern } of MATCHERS) {
    const match = route.method === (method === "HEAD" ? "GET" : method) && pattern.exec(path);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, value]) => [name, decode(value)]);
    return { route, params: Object.fromEntries(params) };
  }
  throw new MeleeError("not_found", `There is no route ${method} ${path}. See ${PREFIX}/openapi.json.`);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new MeleeError("bad_input", `"${text}" in the address is not valid percent-encoding.`);
  }
}
