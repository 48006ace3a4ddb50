import { and, eq, isNull } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import { auditTrail } from "#db/schema/admin.ts";
import { battles } from "#db/schema/battle.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { refuseIfHeldForSample } from "../second-looks/sampled.ts";
import { deleteBelongings, hasBelongings } from "./belongings.ts";
import { voidLinks } from "./links.ts";
import { type Account, anAdminCanSignIn, lockAdmins, refuseIfSuspended } from "./member.ts";
import { proveOwner } from "./prove-owner.ts";

/**
 * Deletes the viewer's account and all that it owns. Orderings and charges stay, tied to nobody. The account
 * goes last, so a deletion that is cut short can be asked for again.
 */
export async function deleteAccount(context: Context, { password }: { password?: string }): Promise<void> {
  const { db } = context;
  const account = await proveOwner(context, password, "password");

  // Asked before anything is lost, since such a battle would stop the deletion half way.
  const open = await db
    .select({ id: battles.id, secondLook: battles.secondLook })
    .from(battles)
    .where(and(eq(battles.memberId, account.id), isNull(battles.endedAt)));
  for (const battle of open) refuseIfHeldForSample(context, battle);

  await db.transaction((tx) => stepDown(tx, account));
  // A battle may be submitted while the others are being deleted.
  do await deleteBelongings(context, account.id);
  while (!(await db.transaction((tx) => removeIfBare(tx, account))));
}

/** It comes first, so that of two admins who leave at once the second is refused before losing anything. */
async function stepDown(tx: Transaction, { id }: Account): Promise<void> {
  await lockAdmins(tx);
  const { count } = await tx
    .update(members)
    .set({ role: "member" })
    .where(and(eq(members.id, id), eq(members.role, "admin")));
  if (count > 0 && !(await anAdminCanSignIn(tx))) {
    throw new MeleeError("conflict", "You are the only admin who can sign in. Make another one first.");
  }
}

async function removeIfBare(tx: Transaction, { id, email }: Account): Promise<boolean> {
  // Whatever is made for a member shares a lock on this row, so nothing can be made after the count.
  const [locked] = await tx.select().from(members).where(eq(members.id, id)).for("update");
  // The row is what keeps a suspended member's address from signing up afresh.
  if (locked) refuseIfSuspended(locked);
  if (await hasBelongings(tx, id)) return false;
  await voidLinks(tx, email);
  await tx.update(auditTrail).set({ subject: "a deleted account" }).where(eq(auditTrail.subject, email));
  await tx.delete(members).where(eq(members.id, id));
  return true;
}
