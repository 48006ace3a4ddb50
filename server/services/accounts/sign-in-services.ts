import type { SignInService } from "#lib/contracts/sign-in.ts";
import type { Runtime } from "../runtime.ts";

const PATIENCE_MS = 10_000;

type Settings = Pick<Runtime, "env" | "config">;

export type Service = {
  id: SignInService;
  name: string;
  /** With a subject, it names one person for good. Subjects of two issuers mean nothing to each other. */
  issuer: string;
  clientId: string;
  clientSecretEnv: string;
  clientSecret: string | undefined;
};

export function declaredServices({ env, config }: Settings): Service[] {
  const { github, google, oidc } = config.signIn;
  const declared = [
    github && {
      ...github,
      id: "github" as const,
      name: "GitHub",
      issuer: github.baseUrl ?? "https://github.com",
    },
    google && { ...google, id: "google" as const, name: "Google", issuer: "https://accounts.google.com" },
    oidc && { ...oidc, id: "oidc" as const },
  ];
  return declared
    .filter((service) => service !== undefined)
    .map((service) => ({
      ...service,
      issuer: new URL(service.issuer).href,
      clientSecret: env.variables[service.clientSecretEnv],
    }));
}

/** One whose secret is missing could only fail, so it is left out. `melee doctor` says so. */
export function offeredServices(settings: Settings): Service[] {
  return declaredServices(settings).filter(({ clientSecret }) => clientSecret);
}

/** A service that hangs must not hold a browser for minutes. */
export const fetchFromService: typeof fetch = (address, options) =>
  fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
