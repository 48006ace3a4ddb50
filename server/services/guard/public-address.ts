import type { Env } from "../../env.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i;

/** Whether other machines can reach the site: by the address that it listens on, or through `MELEE_URL`. */
export function hasPublicAddress({ siteUrl, variables }: Env): boolean {
  const hosts = [siteUrl && new URL(siteUrl).hostname, variables.MELEE_LISTEN_HOST];
  return hosts.some((host) => host && !LOOPBACK.test(host));
}

/** The environment as the site's pages see it, for the command that starts them. */
export function listeningOn(env: Env, host: string): Env {
  return { ...env, variables: { ...env.variables, MELEE_LISTEN_HOST: host } };
}
