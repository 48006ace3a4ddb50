import { eq } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { members, sessions } from "#db/schema/account.ts";
import type { PasswordChange } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { voidLinks } from "./links.ts";
import { lockOwnAccount } from "./lock-own.ts";
import { hashPassword } from "./password-hash.ts";
import { proveOwner } from "./prove-owner.ts";

/** Signs the viewer out everywhere. The browser that asked signs in again with the new password. */
export async function changePassword(context: Context, { current, password }: PasswordChange): Promise<void> {
  const account = await proveOwner(context, current, "current password");
  const passwordHash = await hashPassword(password);
  await context.db.transaction(async (tx) => {
    // Hashing takes a while, and the old password must not undo a reset that came meanwhile.
    if ((await lockOwnAccount(context, tx)).passwordHash !== account.passwordHash) {
      throw new MeleeError("conflict", "The password has just been changed elsewhere. Sign in again.");
    }
    await replacePassword(tx, account, passwordHash);
  });
}

/** Whoever knew the old password, or holds a link to set one, is shut out. API tokens go on working. */
export async function replacePassword(
  tx: Transaction,
  { id, email }: { id: string; email: string },
  passwordHash: string,
): Promise<void> {
  await tx.update(members).set({ passwordHash }).where(eq(members.id, id));
  await tx.delete(sessions).where(eq(sessions.memberId, id));
  await voidLinks(tx, email);
}
