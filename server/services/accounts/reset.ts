import type { Queryable } from "#db/client.ts";
import type { Context } from "../context.ts";
import { type Draft, sendMail } from "../mail/send.ts";
import { storeLink } from "./links.ts";
import { type Account, findAccount } from "./member.ts";

/** An address with no account gets a letter too, so neither the reply nor its time says who has one. */
export function requestReset(context: Context, { email }: { email: string }): Promise<void> {
  return sendMail(context, email, async () => {
    const account = await findAccount(context.db, email);
    return account ? writeReset(context.db, account, "reset") : { letter: "noAccount" };
  });
}

export async function writeReset(db: Queryable, account: Account, letter: "reset" | "taken"): Promise<Draft> {
  // The operator may have made up the address of a token's account, and it may be an admin's.
  if (account.passwordHash === null && account.confirmedAt === null) return { letter: "tokenAccount" };
  return { letter, path: await storeLink(db, "reset", account.email) };
}
