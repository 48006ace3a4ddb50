import { and, eq } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { identities, members } from "#db/schema/account.ts";
import type { Profile } from "#lib/contracts/profile.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { takeTurn } from "../rate-limit.ts";
import { type Admission, readAdmission, whyNotAdmitted } from "./admission.ts";
import { isInvited, voidLinks } from "./links.ts";
import { findAccount, refuseIfSuspended } from "./member.ts";
import { startSession } from "./session.ts";
import type { Service } from "./sign-in-services.ts";
import { addMember } from "./sign-up.ts";

/** Gives the id of a new session for whom a service has vouched, and makes their account if they may have one. */
export async function signInThrough(context: Context, service: Service, profile: Profile): Promise<string> {
  const { db } = context;
  const { issuer } = service;
  const { subject, label } = profile;
  const isTheirs = and(eq(identities.issuer, issuer), eq(identities.subject, subject));
  await takeTurn(context, "signIn");
  if ((await db.$count(identities, isTheirs)) === 0) await takeTurn(context, "signUp");
  const admission = await readAdmission(context);

  return db.transaction(async (tx) => {
    // The lock makes a suspension, or a reset that unlinks them, come wholly before this session or after it.
    const [known] = await tx
      .select({ account: members })
      .from(identities)
      .innerJoin(members, eq(members.id, identities.memberId))
      .where(isTheirs)
      .for("share");
    if (known) {
      refuseIfSuspended(known.account);
      return startSession(tx, known.account.id);
    }

    const email = await chooseEmail(tx, admission, service, profile);
    const memberId = await addMember(tx, { email, confirmedAt: new Date() });
    await tx.insert(identities).values({ issuer, subject, memberId, label });
    await voidLinks(tx, email);
    return startSession(tx, memberId);
  });
}

/** A matching address never opens an account: a stranger may hold the account, or the service's word may be stale. */
async function chooseEmail(
  tx: Transaction,
  admission: Admission,
  { name }: Service,
  { emails }: Profile,
): Promise<string> {
  for (const email of emails) {
    if (!(await findAccount(tx, email))) continue;
    const otherwise = admission.hasMail ? "reset its password" : "ask an admin for a password link";
    throw new MeleeError(
      "conflict",
      `${email} has an account here already. Sign in to it, then link ${name} on your account page. If you cannot sign in, ${otherwise}.`,
    );
  }

  let refusal = `No verified email address came from ${name}. Verify one there, and try again.`;
  for (const email of emails) {
    const why = whyNotAdmitted(admission, { email, invited: await isInvited(tx, email) });
    if (why === null) return email;
    refusal = why;
  }
  throw new MeleeError("forbidden", refusal);
}
