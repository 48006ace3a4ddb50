import { eq } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { accountLinks, apiTokens, identities, members } from "#db/schema/account.ts";
import type { LinkKind, LinkUse } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { takeTurn } from "../rate-limit.ts";
import { type Admission, readAdmission, requireAdmitted } from "./admission.ts";
import { replacePassword } from "./change-password.ts";
import { trustClient } from "./guesses.ts";
import { findLink, type Link, voidLinks } from "./links.ts";
import { type Account, findAccount, lockAdmins } from "./member.ts";
import { hashPassword, passwordMatches } from "./password-hash.ts";
import { addMember } from "./sign-up.ts";

type Claim = { email: string; password: string; passwordHash: string; admission: Admission; revoke: boolean };

const EFFECTS: Record<LinkKind, (tx: Transaction, claim: Claim) => Promise<unknown>> = {
  first_admin: makeFirstAdmin,
  invitation: (tx, claim) => join(tx, claim, { invited: true }),
  sign_up: (tx, claim) => join(tx, claim, { invited: false }),
  password: setPassword,
  reset: resetPassword,
  confirmation: confirmEmail,
};

/** The ways in that a new password does not end by itself. */
const OTHER_WAYS_IN = [apiTokens, identities];

/** What the link's new password does to the account's tokens and linked services. It is `null` if there are none. */
export type Revoking = "always" | "unless_declined" | "if_asked" | null;

type Described = Link & { revokes: Revoking };

/** What a link is for, or `null` if it no longer works. Holding its token is the permission. */
export async function describeLink(
  context: Context,
  { token }: { token: string },
): Promise<Described | null> {
  const link = await findLink(context.db, token);
  return link && { ...link, revokes: await revokingOf(context, link) };
}

async function revokingOf(context: Context, { kind, email }: Link): Promise<Revoking> {
  const { db } = context;
  const account = (kind === "password" || kind === "reset") && email && (await findAccount(db, email));
  if (!account) return null;
  const counts = await Promise.all(
    OTHER_WAYS_IN.map((table) => db.$count(table, eq(table.memberId, account.id))),
  );
  if (counts.every((count) => count === 0)) return null;
  if (isInDoubt(account, await readAdmission(context))) return "always";
  return kind === "reset" ? "unless_declined" : "if_asked";
}

/** Does what the link is for, and uses up every link for that email. A refusal leaves them as they were. */
export async function redeemLink(context: Context, use: LinkUse): Promise<void> {
  const { token, email, password } = use;
  await takeTurn(context, "link");
  const link = await findLink(context.db, token);
  if (!link) throw spentLink();
  if (link.email !== null && link.email !== email) {
    throw new MeleeError("bad_input", `This link is for ${link.email}.`);
  }

  const passwordHash = await hashPassword(password);
  const admission = await readAdmission(context);
  // Whoever stole the password or a cookie may have made a token or linked a service, and a reset is the cure.
  const revoke = use.revoke ?? link.kind === "reset";
  await context.db.transaction(async (tx) => {
    await lockAdmins(tx);
    if (!(await findLink(tx, token))) throw spentLink();
    await EFFECTS[link.kind](tx, { email, password, passwordHash, admission, revoke });
    await voidLinks(tx, email);
  });
  await trustClient(context, email);
}

function spentLink(): MeleeError {
  return new MeleeError("not_found", "This link has been used or has expired. Ask for a new one.");
}

async function join(tx: Transaction, claim: Claim, { invited }: { invited: boolean }): Promise<void> {
  const { email, passwordHash, admission } = claim;
  requireAdmitted(admission, { email, invited });
  await addMember(tx, { email, passwordHash, confirmedAt: new Date() });
}

async function makeFirstAdmin(tx: Transaction, { email, password, passwordHash }: Claim): Promise<void> {
  await tx.delete(accountLinks).where(eq(accountLinks.kind, "first_admin"));
  const [account] = await tx.select().from(members).where(eq(members.email, email)).for("no key update");
  if (!account) {
    await tx.insert(members).values({ email, passwordHash, role: "admin" });
    return;
  }

  if (await isNewcomer(account, password)) await revokeOtherWaysIn(tx, account);
  await replacePassword(tx, account, passwordHash);
  await update(tx, account, { role: "admin", suspendedAt: null, suspendedFor: null });
}

async function setPassword(
  tx: Transaction,
  { email, password, passwordHash, admission, revoke }: Claim,
): Promise<Account> {
  const account = await lockAccount(tx, email);
  if (revoke || (isInDoubt(account, admission) && (await isNewcomer(account, password)))) {
    await revokeOtherWaysIn(tx, account);
  }
  await replacePassword(tx, account, passwordHash);
  return account;
}

async function resetPassword(tx: Transaction, claim: Claim): Promise<void> {
  const account = await setPassword(tx, claim);
  await update(tx, account, { confirmedAt: account.confirmedAt ?? new Date() });
}

/** The password shows that whoever reads the mail also holds the account. A click alone would vouch for a stranger. */
async function confirmEmail(tx: Transaction, { email, password }: Claim): Promise<void> {
  const account = await lockAccount(tx, email);
  if (!(await passwordMatches(password, account.passwordHash))) {
    throw new MeleeError("bad_input", "That is not this account's password.");
  }
  await update(tx, account, { confirmedAt: new Date() });
}

/**
 * Without mail, anyone can sign up with any address. An arena that checks no address has only such accounts, and
 * there a lost password must not cost a member their tokens.
 */
function isInDoubt({ confirmedAt, passwordHash }: Account, { hasMail, services }: Admission): boolean {
  return confirmedAt === null && passwordHash !== null && (hasMail || services.length > 0);
}

/** Whether the account may be changing hands. It is not, if they give its old password or it had none. */
async function isNewcomer({ passwordHash }: Account, password: string): Promise<boolean> {
  return passwordHash !== null && !(await passwordMatches(password, passwordHash));
}

async function revokeOtherWaysIn(tx: Transaction, { id }: Account): Promise<void> {
  for (const table of OTHER_WAYS_IN) await tx.delete(table).where(eq(table.memberId, id));
}

async function lockAccount(tx: Transaction, email: string): Promise<Account> {
  const [account] = await tx.select().from(members).where(eq(members.email, email)).for("no key update");
  if (!account) throw spentLink();
  return account;
}

async function update(tx: Transaction, { id }: Account, change: Partial<Account>): Promise<void> {
  await tx.update(members).set(change).where(eq(members.id, id));
}
