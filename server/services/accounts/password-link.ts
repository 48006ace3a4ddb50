import { eq } from "drizzle-orm";
import { members } from "#db/schema/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { recordAction } from "../../store/audit.ts";
import { type Context, requireAdmin } from "../context.ts";
import { replaceLinks } from "./links.ts";

/** The path of a one-time link that sets an account's password. The old one works until the link is used. */
export async function createPasswordLink(context: Context, { email }: { email: string }): Promise<string> {
  const admin = requireAdmin(context);
  if ((await context.db.$count(members, eq(members.email, email))) === 0) {
    throw new MeleeError("not_found", `${email} has no account. \`melee token create\` makes one.`);
  }
  return context.db.transaction(async (tx) => {
    await recordAction(tx, admin, { action: "member.link", subject: email });
    return replaceLinks(tx, "password", email);
  });
}
