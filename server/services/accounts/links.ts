import { and, eq, gt, inArray, lt, max } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { accountLinks } from "#db/schema/account.ts";
import { auditTrail } from "#db/schema/admin.ts";
import { LINK_HOURS, type LinkKind } from "#lib/contracts/account.ts";
import { hashSecret, newSecret } from "../tokens/secret.ts";
import { anAdminCanSignIn } from "./member.ts";

const HOUR_MS = 3_600_000;

export type Link = { id: string; kind: LinkKind; email: string | null };

/** Stores a one-time link and gives its path. Earlier ones stay, or a stranger could void them by asking for more. */
export async function storeLink(db: Queryable, kind: LinkKind, email?: string): Promise<string> {
  const { token, hash } = newSecret();
  await db.delete(accountLinks).where(lt(accountLinks.expiresAt, new Date()));
  const expiresAt = new Date(Date.now() + LINK_HOURS[kind] * HOUR_MS);
  await db.insert(accountLinks).values({ kind, hash, email, expiresAt });
  return `/welcome?token=${token}`;
}

/** For an admin's link, which voids every earlier one for the email. */
export async function replaceLinks(db: Queryable, kind: LinkKind, email: string): Promise<string> {
  await voidLinks(db, email);
  return storeLink(db, kind, email);
}

export async function voidLinks(db: Queryable, email: string): Promise<void> {
  await db.delete(accountLinks).where(eq(accountLinks.email, email));
}

/**
 * For someone who is no longer to act as an admin: a link that they kept would let them back in. An admin's link
 * replaces all earlier ones, so the audit trail's last word on an email says who made its link.
 */
export async function voidLinksMadeBy(db: Queryable, admin: string): Promise<void> {
  const lastWords = db
    .select({ id: max(auditTrail.id) })
    .from(auditTrail)
    .where(inArray(auditTrail.action, ["member.invited", "member.link"]))
    .groupBy(auditTrail.subject);
  const theirs = db
    .select({ email: auditTrail.subject })
    .from(auditTrail)
    .where(and(inArray(auditTrail.id, lastWords), eq(auditTrail.actor, admin)));
  await db
    .delete(accountLinks)
    .where(and(inArray(accountLinks.kind, ["invitation", "password"]), inArray(accountLinks.email, theirs)));
}

/** The link, if it still works. Looking does not use it up, since mail scanners and chat programs fetch links. */
export async function findLink(db: Queryable, token: string): Promise<Link | null> {
  const [link] = await db
    .select({ id: accountLinks.id, kind: accountLinks.kind, email: accountLinks.email })
    .from(accountLinks)
    .where(and(eq(accountLinks.hash, hashSecret(token)), gt(accountLinks.expiresAt, new Date())));
  if (!link || (link.kind === "first_admin" && (await anAdminCanSignIn(db)))) return null;
  return link;
}

export async function isInvited(db: Queryable, email: string): Promise<boolean> {
  const { kind, expiresAt } = accountLinks;
  const isOpen = and(eq(kind, "invitation"), eq(accountLinks.email, email), gt(expiresAt, new Date()));
  return (await db.$count(accountLinks, isOpen)) > 0;
}
