import { isMeleeError, MeleeError } from "#lib/errors.ts";
import { recordAction } from "../../store/audit.ts";
import { type Context, requireAdmin } from "../context.ts";
import { requireMail, sendMail } from "../mail/send.ts";
import { replaceLinks } from "./links.ts";
import { findAccount } from "./member.ts";
import { signUpMode } from "./sign-up-mode.ts";

/** The path of a one-time link that makes an account for this email, unless sign-up is closed. */
export async function createInvitation(context: Context, { email }: { email: string }): Promise<string> {
  const admin = requireAdmin(context);
  if ((await signUpMode(context)) === "closed") {
    throw new MeleeError(
      "conflict",
      "Sign-up is closed, even by invitation. Set site.signUp to invite first.",
    );
  }
  if (await findAccount(context.db, email))
    throw new MeleeError("conflict", `${email} has an account already.`);
  return context.db.transaction(async (tx) => {
    await recordAction(tx, admin, { action: "member.invited", subject: email });
    return replaceLinks(tx, "invitation", email);
  });
}

/** `failure` says why it was not mailed. The link works all the same, and the admin can pass it on. */
export type SentInvitation = { path: string; failure: string | null };

export async function sendInvitation(
  context: Context,
  { email }: { email: string },
): Promise<SentInvitation> {
  requireAdmin(context);
  requireMail(context);
  const path = await createInvitation(context, { email });
  try {
    await sendMail(context, email, async () => ({ letter: "invitation", path }));
    return { path, failure: null };
  } catch (error) {
    if (!isMeleeError(error)) throw error;
    return { path, failure: error.message };
  }
}
