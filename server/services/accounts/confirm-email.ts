import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { sendMail } from "../mail/send.ts";
import { storeLink } from "./links.ts";
import { ownAccount } from "./member.ts";

/** For a member who joined before the arena had mail. The link asks for their password. */
export async function requestConfirmation(context: Context): Promise<void> {
  const { email, confirmedAt, passwordHash } = await ownAccount(context);
  if (confirmedAt) throw new MeleeError("conflict", `${email} is confirmed already.`);
  if (passwordHash === null) {
    throw new MeleeError(
      "conflict",
      "This account has no password yet. Ask an admin for a link that sets one.",
    );
  }
  await sendMail(context, email, async () => ({
    letter: "confirmation",
    path: await storeLink(context.db, "confirmation", email),
  }));
}
