import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { Transporter } from "nodemailer";
import { MAIL_PORTS, type MailConfig } from "#lib/contracts/mail.ts";
import { messageOf } from "#lib/errors.ts";
import type { Env } from "../../env.ts";

/** Someone is waiting on a form. */
const PATIENCE_MS = 15_000;

export function mailServerOf({ host, port, security }: MailConfig): { host: string; port: number } {
  return { host, port: port ?? MAIL_PORTS[security] };
}

/** Where mailed links lead. A request's Host header is its sender's to choose, so it never stands in. */
export function mailedSite({ siteUrl }: Env): string {
  if (!siteUrl) throw new Error("MELEE_URL is not set, and the links in mail are made from it");
  return new URL(siteUrl).origin;
}

/** It connects for each message, so there is nothing to close. */
export async function openTransport(env: Env, mail: MailConfig): Promise<Transporter> {
  const { security, caFile, user, passwordEnv } = mail;
  const pass = passwordEnv && env.variables[passwordEnv];
  if (passwordEnv && !pass) throw new Error(`${passwordEnv}, which mail.passwordEnv names, is not set`);
  const { createTransport } = await import("nodemailer");
  return createTransport({
    ...mailServerOf(mail),
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    tls: caFile ? { ca: await readAuthority(resolve(/* turbopackIgnore: true */ env.home, caFile)) } : {},
    auth: user ? { user, pass } : undefined,
    dnsTimeout: PATIENCE_MS,
    connectionTimeout: PATIENCE_MS,
    greetingTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
  });
}

function readAuthority(path: string): Promise<Buffer> {
  return readFile(path).catch((error: unknown) => {
    throw new Error(`mail.caFile cannot be read: ${messageOf(error)}`);
  });
}
