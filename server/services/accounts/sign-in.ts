import { and, eq } from "drizzle-orm";
import { members } from "#db/schema/account.ts";
import type { Credentials } from "#lib/contracts/account.ts";
import type { Context } from "../context.ts";
import { takeTurn } from "../rate-limit.ts";
import { limitGuesses } from "./guesses.ts";
import { findAccount, refuseIfSuspended } from "./member.ts";
import { passwordMatches } from "./password-hash.ts";
import { startSession } from "./session.ts";

/** The id of a new session, or `null`, which does not say whether the email or the password was wrong. */
export async function signIn(context: Context, { email, password }: Credentials): Promise<string | null> {
  const { db } = context;
  await takeTurn(context, "signIn");
  const member = await findAccount(db, email);
  const matches = await limitGuesses(context, email, () =>
    passwordMatches(password, member?.passwordHash ?? null),
  );
  if (!matches || !member?.passwordHash) return null;

  // Hashing takes a while. A password that was changed meanwhile must not open a session that outlives it.
  const isUnchanged = and(eq(members.id, member.id), eq(members.passwordHash, member.passwordHash));
  return db.transaction(async (tx) => {
    const [unchanged] = await tx.select().from(members).where(isUnchanged).for("share");
    if (!unchanged) return null;
    refuseIfSuspended(unchanged);
    return startSession(tx, member.id);
  });
}
