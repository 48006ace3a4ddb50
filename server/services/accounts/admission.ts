import type { SignInService, SignUpMode } from "#lib/contracts/sign-in.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Runtime } from "../runtime.ts";
import { offeredServices } from "./sign-in-services.ts";
import { signUpMode } from "./sign-up-mode.ts";

export type OfferedService = { id: SignInService; name: string };

/** The ways into this arena. Anyone may know them. */
export type Admission = {
  mode: SignUpMode;
  membersOnly: boolean;
  domains: string[];
  hasMail: boolean;
  /** Whether the sign-up form can work. Without mail, anyone could type an address at an allowed domain. */
  byEmail: boolean;
  services: OfferedService[];
};

export async function readAdmission(runtime: Runtime): Promise<Admission> {
  const { site, mail, signIn } = runtime.config;
  return {
    mode: await signUpMode(runtime),
    membersOnly: site.membersOnly,
    domains: signIn.domains,
    hasMail: mail !== undefined,
    byEmail: mail !== undefined || signIn.domains.length === 0,
    services: offeredServices(runtime).map(({ id, name }) => ({ id, name })),
  };
}

/** Mail servers may deliver `me%elsewhere@domain`, `elsewhere!me@domain` or an encoded word outside the domain. */
const REROUTED = /[%!]|=\?/;

type Newcomer = { email: string; invited: boolean };

/** Every way of making an account asks this, apart from the first admin's link and the operator's own command. */
export function whyNotAdmitted({ mode, domains }: Admission, { email, invited }: Newcomer): string | null {
  if (mode === "closed") return "This arena is closed to new members.";
  if (invited) return null;
  if (mode === "invite") return "People join this arena by invitation. Ask an admin for one.";
  const isAtDomain = !REROUTED.test(email) && domains.some((domain) => email.endsWith(`@${domain}`));
  if (domains.length === 0 || isAtDomain) return null;
  return `Only addresses at ${domains.join(" or ")} can sign up. Use one, or ask an admin for an invitation.`;
}

export function requireAdmitted(admission: Admission, newcomer: Newcomer): void {
  const refusal = whyNotAdmitted(admission, newcomer);
  if (refusal) throw new MeleeError("forbidden", refusal);
}
