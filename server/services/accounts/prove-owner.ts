import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { limitGuesses } from "./guesses.ts";
import { type Account, ownAccount, refuseIfSuspended } from "./member.ts";
import { passwordMatches } from "./password-hash.ts";
import { requireRecentSignIn } from "./session.ts";

/**
 * The viewer's account, for a change that a stolen cookie or token must not make. It takes the password or, from a
 * member who has none, a recent sign-in. `called` is the form's word for the password.
 */
export async function proveOwner(
  context: Context,
  password: string | undefined,
  called: string,
): Promise<Account> {
  const account = await ownAccount(context);
  const { email, passwordHash } = account;
  refuseIfSuspended(account);
  if (passwordHash === null) await requireRecentSignIn(context, context.db);
  else if (!(await limitGuesses(context, email, () => passwordMatches(password ?? "", passwordHash)))) {
    throw new MeleeError("bad_input", `That is not your ${called}.`);
  }
  return account;
}
