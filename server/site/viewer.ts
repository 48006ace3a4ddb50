import { identifySession } from "../services/accounts/session.ts";
import type { Viewer } from "../services/context.ts";
import type { Runtime } from "../services/runtime.ts";
import { identifyBearer } from "../services/tokens/identify.ts";
import { bearerToken } from "./bearer.ts";
import { readSessionId } from "./cookies.ts";
import { comesFromOurPages } from "./origin.ts";

const READING_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);

export async function requestViewer(runtime: Runtime, { method, headers }: Request): Promise<Viewer | null> {
  const token = bearerToken(headers.get("authorization"));
  if (token !== undefined) return identifyBearer(runtime, token);

  // Any page can make a browser send its cookie, so for a change the cookie alone is no proof.
  if (!READING_METHODS.has(method) && !comesFromOurPages(runtime.env, headers)) return null;
  return sessionViewer(runtime, headers);
}

async function sessionViewer(runtime: Runtime, headers: Headers): Promise<Viewer | null> {
  const sessionId = await readSessionId(runtime, headers.get("cookie"));
  return sessionId ? identifySession(runtime, sessionId) : null;
}
