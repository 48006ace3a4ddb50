import { NextRequest } from "next/server";
import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { signInSchema } from "#lib/contracts/account.ts";
import { ERROR_CODES, isMeleeError, type MeleeError, messageOf, retryAfter } from "#lib/errors.ts";
import { linkIdentity } from "../services/accounts/identities.ts";
import { endSession, identifySession, SESSION_SECONDS, sealingKey } from "../services/accounts/session.ts";
import { signIn } from "../services/accounts/sign-in.ts";
import { offeredServices } from "../services/accounts/sign-in-services.ts";
import { signInThrough } from "../services/accounts/sign-in-through.ts";
import type { Context } from "../services/context.ts";
import { browserContext } from "./context.ts";
import { cookieName, cookiesAreSecure } from "./cookies.ts";
import { siteOrigin } from "./origin.ts";
import { PROVIDERS } from "./sign-in-providers.ts";
import { refusalPath } from "./sign-in-refusal.ts";

/** Answers everything under `/api/auth`. */
export async function handleAuth(request: Request): Promise<Response> {
  const context = await browserContext(request.headers);
  const origin = siteOrigin(context.env, request.headers);
  let refusal: MeleeError | undefined;
  const { handlers } = NextAuth({
    ...authConfig(context, (error) => {
      refusal = error;
    }),
    logger: { error: (error) => logFailure(context, request, error) },
  });
  const reply = await handlers[request.method === "POST" ? "POST" : "GET"](addressedTo(origin, request));
  return refusal ? refuse(origin, refusal) : reply;
}

/** next-auth builds its redirects from `url`, where NextRequest turns 127.0.0.1 into localhost. */
function addressedTo(origin: string, request: Request): NextRequest {
  const { pathname, search } = new URL(request.url);
  const url = origin + pathname + search;
  return Object.defineProperty(new NextRequest(url, request), "url", { value: url });
}

/** next-auth has no status for a refused password. Its client reads `error` and `code` from the `url`. */
function refuse(origin: string, error: MeleeError): Response {
  const { code, message } = error;
  const url = `${origin}/sign-in?${new URLSearchParams({ error: "Refused", code: message })}`;
  const headers = { "cache-control": "no-store", ...retryAfter(error) };
  return Response.json({ url, error: { code, message } }, { status: ERROR_CODES[code].status, headers });
}

/** The cookie's subject is the id of a stored session, so that signing out and a new password really end it. */
function authConfig(context: Context, onRefusal: (error: MeleeError) => void): NextAuthConfig {
  const services = offeredServices(context);
  return {
    secret: sealingKey(context),
    basePath: "/api/auth",
    trustHost: true,
    useSecureCookies: cookiesAreSecure(context),
    cookies: {
      sessionToken: { name: cookieName(context, "session") },
      csrfToken: { name: cookieName(context, "csrf") },
      callbackUrl: { name: cookieName(context, "callback") },
      pkceCodeVerifier: { name: cookieName(context, "pkce") },
      state: { name: cookieName(context, "state") },
      nonce: { name: cookieName(context, "nonce") },
    },
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      Credentials({
        credentials: { email: {}, password: {} },
        async authorize(typed) {
          const { data: credentials } = signInSchema.safeParse(typed);
          try {
            const sessionId = credentials && (await signIn(context, credentials));
            return sessionId ? { id: sessionId, email: credentials.email } : null;
          } catch (error) {
            if (!isMeleeError(error)) throw error;
            onRefusal(error);
            return null;
          }
        },
      }),
      ...services.map((service) => PROVIDERS[service.id].provider(service)),
    ],
    callbacks: {
      /** Someone who is signed in comes back from a service to link it. A path ends the sign-in there. */
      async signIn({ user, account, profile: answer }) {
        const service = services.find(({ id }) => id === account?.provider);
        if (!service) return account?.type === "credentials";
        const profile = PROVIDERS[service.id].profileSchema.parse(answer);
        try {
          if (context.viewer) await linkIdentity(context, service, profile);
          else user.id = await signInThrough(context, service, profile);
          return context.viewer ? "/account" : true;
        } catch (error) {
          if (!isMeleeError(error)) throw error;
          return refusalPath(context, error.message);
        }
      },
      jwt: async ({ token: { sub, email } }) =>
        sub && (await identifySession(context, sub)) ? { sub, email } : null,
    },
    events: {
      async signOut(ended) {
        if ("token" in ended && ended.token?.sub) await endSession(context, ended.token.sub);
      },
    },
  };
}

/** Only the words of the cause: the rest may hold a service's tokens. */
function logFailure({ log }: Context, { url }: Request, error: Error): void {
  // next-auth wraps some errors as `{ err }`, and passes others on as they are.
  const { err = error, error: answered } = (error.cause ?? {}) as { err?: Error; error?: unknown };
  const cause = messageOf(err.cause instanceof Error ? err.cause : err);
  // It drops a refusal that the browser brings back, such as `invalid_scope`.
  const code = answered ?? new URL(url).searchParams.get("error")?.slice(0, 100);
  if (error instanceof CredentialsSignin) log.info("A sign-in was refused.");
  else log.warn({ cause, code }, `Sign-in: ${error.message}`);
}
