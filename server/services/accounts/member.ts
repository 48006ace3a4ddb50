import { and, eq, exists, isNotNull, isNull, or } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { identities, members } from "#db/schema/account.ts";
import type { Member } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { type Context, requireMember } from "../context.ts";

export type Account = typeof members.$inferSelect;

/** The viewer's own account, which the operator at the command line does not have. */
export function requireAccount(context: Context): string {
  const { id } = requireMember(context);
  if (id === null) throw new MeleeError("forbidden", "This needs an account. Sign in, or send an API token.");
  return id;
}

export async function ownAccount(context: Context): Promise<Account> {
  const [account] = await context.db
    .select()
    .from(members)
    .where(eq(members.id, requireAccount(context)));
  if (!account) throw new MeleeError("unauthenticated", "This account has been deleted.");
  return account;
}

export async function findAccount(db: Queryable, email: string): Promise<Account | undefined> {
  const [account] = await db.select().from(members).where(eq(members.email, email));
  return account;
}

/** Who is signed in, or `null` for a visitor. */
export async function currentMember({ db, viewer }: Context): Promise<Member | null> {
  if (!viewer?.id) return null;
  const [member] = await db
    .select({ id: members.id, email: members.email, role: members.role })
    .from(members)
    .where(eq(members.id, viewer.id));
  return member ?? null;
}

export function refuseIfSuspended({ suspendedFor }: Pick<Account, "suspendedFor">): void {
  if (suspendedFor === null) return;
  throw new MeleeError("forbidden", `This account is suspended. An admin gave this reason: ${suspendedFor}`);
}

/** An admin who is suspended, or was made only for a token, does not count. */
export async function anAdminCanSignIn(db: Queryable): Promise<boolean> {
  const linked = db.select().from(identities).where(eq(identities.memberId, members.id));
  const hasWayIn = or(isNotNull(members.passwordHash), exists(linked));
  return (
    (await db.$count(members, and(eq(members.role, "admin"), isNull(members.suspendedAt), hasWayIn))) > 0
  );
}

/** Changes of who is an admin take turns, so that two at once cannot make two first admins, or leave none. */
export async function lockAdmins(tx: Transaction): Promise<void> {
  await tx.execute("select pg_advisory_xact_lock(hashtext('melee.admins'))");
}

/** Makes a change, and refuses it if it shuts out the last admin who could sign in. */
export async function keepingAnAdmin<Result>(
  tx: Transaction,
  change: () => Promise<Result>,
): Promise<Result> {
  await lockAdmins(tx);
  const hadAdmin = await anAdminCanSignIn(tx);
  const result = await change();
  if (hadAdmin && !(await anAdminCanSignIn(tx))) {
    throw new MeleeError("conflict", "This is the only admin who can sign in. Make another one first.");
  }
  return result;
}
