import { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { expect, test } from "vitest";
import { PROVIDERS } from "#server/site/sign-in-providers.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { CLIENT_CONFIG, CLIENT_VARIABLES, startOidcProvider } from "#tests/support/sign-in-services.ts";

/** Nothing listens here: its requests go straight to next-auth. */
const SITE = "http://localhost:4000";

test("the settings for Google sign someone in at a local OpenID provider", async () => {
  const { issuer, asked, close } = await startOidcProvider(
    SITE,
    { ada: { email: "Ada@example.com", email_verified: true } },
    "google",
  );
  afterwards(close);
  const { provider, profileSchema } = PROVIDERS.google;
  const clientSecret = CLIENT_VARIABLES.CLIENT_SECRET;
  const profiles: unknown[] = [];
  const { handlers } = NextAuth({
    secret: "the secret of this test",
    basePath: "/api/auth",
    trustHost: true,
    providers: [
      provider({ ...CLIENT_CONFIG, clientSecret, id: "google", name: "Google", issuer: `${issuer}/` }),
    ],
    callbacks: { signIn: ({ profile }) => profiles.push(profileSchema.parse(profile)) > 0 },
  });

  const cookies = new Map<string, string>();
  async function visit(address: string, form?: Record<string, string>): Promise<Response> {
    const method = form ? "POST" : "GET";
    const headers = { cookie: [...cookies.values()].join("; ") };
    const options = { method, headers, body: form && new URLSearchParams(form), redirect: "manual" } as const;
    const reply = await (address.startsWith(issuer)
      ? fetch(address, options)
      : handlers[method](new NextRequest(address, options)));
    for (const cookie of reply.headers.getSetCookie()) {
      cookies.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""));
    }
    const next = reply.headers.get("location");
    return next && next !== SITE ? visit(new URL(next, address).href) : reply;
  }

  const { csrfToken } = await (await visit(`${SITE}/api/auth/csrf`)).json();
  const loginPage = await visit(`${SITE}/api/auth/signin/google`, { csrfToken });
  await visit(loginPage.url, { login: "ada" });

  const sent = expect.any(String);
  expect(asked).toMatchObject([
    { scope: "openid email", code_challenge_method: "S256", state: sent, nonce: sent },
  ]);
  expect(profiles).toEqual([{ subject: "ada", label: "Ada@example.com", emails: ["ada@example.com"] }]);
});
