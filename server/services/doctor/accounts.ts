import type { Config } from "#lib/contracts/config.ts";
import type { MailConfig } from "#lib/contracts/mail.ts";
import { messageOf } from "#lib/errors.ts";
import type { Env } from "../../env.ts";
import { declaredServices, fetchFromService, type Service } from "../accounts/sign-in-services.ts";
import { mailedSite, mailServerOf, openTransport } from "../mail/transport.ts";
import { type Finding, ok, problem } from "./finding.ts";

/** One finding for the mail server, and one for each sign-in service, where they are set. */
export function checkAccounts(env: Env, config: Config): Promise<Finding[]> {
  const mail = config.mail ? [checkMail(env, config.mail)] : [];
  return Promise.all([...mail, ...declaredServices({ env, config }).map((each) => checkService(env, each))]);
}

/** Connects and signs in, and sends nothing. */
async function checkMail(env: Env, mail: MailConfig): Promise<Finding> {
  const { host, port } = mailServerOf(mail);
  const server = `${host} port ${port}`;
  try {
    const site = mailedSite(env);
    await (await openTransport(env, mail)).verify();
    return ok("Mail", `${server} answers (security: ${mail.security}), and links lead to ${site}`);
  } catch (error) {
    const fix = "Check that the server is up, then correct `mail` in melee.yaml or the variable named here.";
    return problem("Mail", `Nothing can be sent through ${server}: ${messageOf(error)}`, fix);
  }
}

async function checkService(env: Env, service: Service): Promise<Finding> {
  const { id, clientSecret, clientSecretEnv, issuer } = service;
  const name = `Sign-in: ${id}`;
  if (!clientSecret) {
    return problem(
      name,
      `${clientSecretEnv} is not set, so it is not offered.`,
      "Set it to the client's secret.",
    );
  }
  try {
    if (id === "oidc") await discover(issuer);
  } catch (error) {
    const fix = "Check that the provider is up, then correct signIn.oidc.issuer in melee.yaml.";
    // All that `fetch` itself says is "fetch failed".
    const cause = messageOf((error as Error).cause ?? error);
    return problem(name, `${issuer} does not answer as an OIDC provider: ${cause}`, fix);
  }
  const site = env.siteUrl ? new URL(env.siteUrl).origin : "the site's address with ";
  return ok(name, `its redirect address must be ${site}/api/auth/callback/${id}`);
}

async function discover(issuer: string): Promise<void> {
  const reply = await fetchFromService(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`);
  if (!reply.ok) throw new Error(`its discovery document gives ${reply.status}`);
  const stated = String((await reply.json()).issuer);
  if (URL.parse(stated)?.href !== issuer) throw new Error(`it calls itself ${stated}`);
}
