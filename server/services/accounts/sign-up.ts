import type { Queryable } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import { signUpSchema } from "#lib/contracts/account.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { sendMail } from "../mail/send.ts";
import { takeTurn } from "../rate-limit.ts";
import { readAdmission, requireAdmitted } from "./admission.ts";
import { trustClient } from "./guesses.ts";
import { storeLink } from "./links.ts";
import { findAccount } from "./member.ts";
import { hashPassword } from "./password-hash.ts";
import { writeReset } from "./reset.ts";

/**
 * Makes an account or, where there is mail, sends the link that does. Then the password is chosen by whoever
 * opens the link, so typing another's address gains nothing, and the reply does not say if it has an account.
 */
export async function signUp(context: Context, asked: { email: string; password?: string }): Promise<void> {
  const { db } = context;
  const { email } = asked;
  await takeTurn(context, "signUp");
  const admission = await readAdmission(context);
  requireAdmitted(admission, { email, invited: false });
  if (!admission.byEmail) {
    throw new MeleeError(
      "forbidden",
      "This arena cannot check an address by mail. Join through a sign-in service, or ask an admin for an invitation.",
    );
  }

  if (admission.hasMail) {
    return sendMail(context, email, async () => {
      const account = await findAccount(db, email);
      if (account) return writeReset(db, account, "taken");
      return { letter: "signUp", path: await storeLink(db, "sign_up", email) };
    });
  }
  const { password } = parseInput(signUpSchema, asked);
  await addMember(db, { email, passwordHash: await hashPassword(password) });
  await trustClient(context, email);
}

type NewMember = Pick<typeof members.$inferInsert, "email" | "passwordHash" | "confirmedAt">;

/** Gives the new member's id. It never touches an account that exists, even one with no password. */
export async function addMember(db: Queryable, account: NewMember): Promise<string> {
  const [added] = await db
    .insert(members)
    .values(account)
    .onConflictDoNothing()
    .returning({ id: members.id });
  if (added) return added.id;
  throw new MeleeError(
    "conflict",
    `${account.email} has an account already. Sign in, or ask an admin for a link that sets its password.`,
  );
}
