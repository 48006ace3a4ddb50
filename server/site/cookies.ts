import { getToken } from "next-auth/jwt";
import { arenaMark, sealingKey } from "../services/accounts/session.ts";
import type { Runtime } from "../services/runtime.ts";

type Purpose = "session" | "csrf" | "callback" | "pkce" | "state" | "nonce";

export function cookiesAreSecure({ env }: Runtime): boolean {
  return env.siteUrl !== undefined && new URL(env.siteUrl).protocol === "https:";
}

/** Browsers share cookies between the ports of a host, so each arena's cookies carry a mark of their own. */
export function cookieName(runtime: Runtime, purpose: Purpose): string {
  return `${cookiesAreSecure(runtime) ? "__Host-" : ""}melee-${arenaMark(runtime)}.${purpose}`;
}

/** The id of the session that a `Cookie` header names, if this arena sealed it. */
export async function readSessionId(runtime: Runtime, cookie: string | null): Promise<string | undefined> {
  if (!cookie) return undefined;
  const sealed = await getToken({
    req: { headers: { cookie } },
    cookieName: cookieName(runtime, "session"),
    secret: sealingKey(runtime),
  });
  return sealed?.sub;
}
