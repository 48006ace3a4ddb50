import { customFetch } from "next-auth";
import type { Provider } from "next-auth/providers";
import GitHub from "next-auth/providers/github";
import Google from "next-auth/providers/google";
import type { z } from "zod";
import { githubProfileSchema, oidcProfileSchema, type Profile } from "#lib/contracts/profile.ts";
import type { SignInService } from "#lib/contracts/sign-in.ts";
import { fetchFromService, type Service } from "../services/accounts/sign-in-services.ts";

type Kind = { provider(service: Service): Provider; profileSchema: z.ZodType<Profile> };

/** How next-auth talks to each sign-in service, and how we read its answer. */
export const PROVIDERS: Record<SignInService, Kind> = {
  github: {
    provider(service) {
      const baseUrl = service.issuer.replace(/\/$/, "");
      const enterprise = baseUrl === "https://github.com" ? undefined : { baseUrl };
      const api = enterprise ? `${baseUrl}/api/v3` : "https://api.github.com";
      return GitHub({
        ...clientOf(service),
        enterprise,
        checks: ["pkce", "state"],
        authorization: { params: { scope: "user:email" } },
        // next-auth's own request takes an address without asking whether it is verified.
        userinfo: {
          async request({ tokens }: { tokens: { access_token?: string } }) {
            const ask = (path: string) => askGitHub(api + path, tokens.access_token);
            const [user, emails] = await Promise.all([ask("/user"), ask("/user/emails?per_page=100")]);
            return { ...user, emails };
          },
        },
      });
    },
    profileSchema: githubProfileSchema,
  },
  google: {
    provider: (service) =>
      Google({
        ...clientOf(service),
        issuer: service.issuer,
        checks: ["pkce", "state", "nonce"],
        authorization: { params: { scope: "openid email", prompt: "select_account" } },
      }),
    profileSchema: oidcProfileSchema,
  },
  oidc: {
    provider: (service) => ({
      id: service.id,
      name: service.name,
      type: "oidc",
      issuer: service.issuer,
      checks: ["pkce", "state", "nonce"],
      // The ID token is still checked. In the code flow, a provider need only put the email in its user info.
      idToken: false,
      options: clientOf(service),
    }),
    profileSchema: oidcProfileSchema,
  },
};

type Client = Pick<Service, "clientId" | "clientSecret"> & { [customFetch]: typeof fetch };

function clientOf({ clientId, clientSecret }: Service): Client {
  return { clientId, clientSecret, [customFetch]: fetchFromService };
}

async function askGitHub(address: string, token: string | undefined): Promise<object> {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/vnd.github+json",
    "user-agent": "melee",
  };
  const reply = await fetchFromService(address, { headers });
  if (!reply.ok) throw new Error(`${address} gave ${reply.status}.`);
  return reply.json();
}
