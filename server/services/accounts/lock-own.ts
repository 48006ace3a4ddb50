import { eq } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { apiTokens, members, sessions } from "#db/schema/account.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { hashSecret } from "../tokens/secret.ts";
import { type Account, refuseIfSuspended, requireAccount } from "./member.ts";

/**
 * Locks the viewer's account for a change to its ways in, and checks again that they may make one. A reset and a
 * suspension take the same lock, so a request that was in flight during either leaves nothing behind.
 */
export async function lockOwnAccount(context: Context, tx: Transaction): Promise<Account> {
  const isOwn = eq(members.id, requireAccount(context));
  const [account] = await tx.select().from(members).where(isOwn).for("no key update");
  if (!account) throw new MeleeError("unauthenticated", "This account has been deleted.");
  refuseIfSuspended(account);
  if (await wasShutOut(context, tx)) {
    throw new MeleeError("unauthenticated", "Your session or token has just ended. Sign in again.");
  }
  return account;
}

async function wasShutOut({ bearer, sessionId }: Context, tx: Transaction): Promise<boolean> {
  if (bearer !== undefined) return (await tx.$count(apiTokens, eq(apiTokens.hash, hashSecret(bearer)))) === 0;
  return sessionId !== undefined && (await tx.$count(sessions, eq(sessions.id, sessionId))) === 0;
}
