import { headers } from "next/headers";
import { cache } from "react";
import { identifySession } from "../services/accounts/session.ts";
import type { Context } from "../services/context.ts";
import { bearerToken } from "./bearer.ts";
import { clientOf } from "./client.ts";
import { readSessionId } from "./cookies.ts";
import { siteRuntime } from "./runtime.ts";
import { requestViewer } from "./viewer.ts";

/** For a route: the viewer is the bearer of an API token, or else whoever is signed in. A bad token throws. */
export async function requestContext(request: Request): Promise<Context> {
  const context = await visitorContext(request.headers);
  const bearer = bearerToken(request.headers.get("authorization"));
  return { ...context, bearer, viewer: await requestViewer(context, request) };
}

/** For where only a browser comes: the viewer is whoever is signed in. */
export async function browserContext(requestHeaders: Headers): Promise<Context> {
  const context = await visitorContext(requestHeaders);
  const { sessionId } = context;
  return { ...context, viewer: sessionId ? await identifySession(context, sessionId) : null };
}

/** For a page. Its layouts and components share one look-up. */
export const pageContext = cache(async (): Promise<Context> => {
  // This comes first: it tells `next build`, which has no database, not to render the page.
  const requestHeaders = await headers();
  return browserContext(requestHeaders);
});

async function visitorContext(requestHeaders: Headers): Promise<Context> {
  const runtime = await siteRuntime();
  const sessionId = await readSessionId(runtime, requestHeaders.get("cookie"));
  return { ...runtime, viewer: null, client: clientOf(requestHeaders), sessionId };
}
