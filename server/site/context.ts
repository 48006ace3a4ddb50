import { headers } from "next/headers";
import { cache } from "react";
import type { Context } from "../services/context.ts";
import { clientOf } from "./client.ts";
import { siteRuntime } from "./runtime.ts";
import { requestViewer, sessionViewer } from "./viewer.ts";

/** For a route: the viewer is the bearer of an API token, or else whoever is signed in. A bad token throws. */
export async function requestContext(request: Request): Promise<Context> {
  const runtime = await siteRuntime();
  return { ...runtime, viewer: await requestViewer(runtime, request), client: clientOf(request.headers) };
}

/** For a page. Its layouts and components share one look-up. */
export const pageContext = cache(async (): Promise<Context> => {
  // This comes first: it tells `next build`, which has no database, not to render the page.
  const requestHeaders = await headers();
  const runtime = await siteRuntime();
  return {
    ...runtime,
    viewer: await sessionViewer(runtime, requestHeaders),
    client: clientOf(requestHeaders),
  };
});
