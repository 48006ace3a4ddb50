import type { MailConfig } from "#lib/contracts/mail.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { giveTurnBack } from "../../store/rate-limits.ts";
import { type Context, requireAdmin } from "../context.ts";
import { limitKey, rateFor, takeTurn } from "../rate-limit.ts";
import { LETTERS, type LetterName } from "./letters.ts";
import { mailedSite, openTransport } from "./transport.ts";

/** A letter, and the path of the one-time link that it carries. */
export type Draft = { letter: LetterName; path?: string };

export function requireMail({ config }: Context): MailConfig {
  if (config.mail) return config.mail;
  throw new MeleeError("conflict", "This arena sends no email. An admin can give you a link instead.");
}

/** Mails what `write` gives. That runs only within the rate limits, so a refused request stores no link. */
export async function sendMail(context: Context, to: string, write: () => Promise<Draft>): Promise<void> {
  const mail = requireMail(context);
  // Most mail servers deliver you+anything@ to you@, so those count as one. They count apart from you@ itself, or
  // asking for them would keep its owner from getting a reset.
  const mailbox = to.replace(/\+.*@/, "+@");
  if (context.viewer?.role !== "admin") await takeTurn(context, "mail");
  await takeTurn(context, "mailTo", { subject: mailbox });

  const draft = await write();
  try {
    await deliver(context, mail, to, draft);
  } catch (error) {
    // Whoever kept trying while the server was down must not be shut out once it is back.
    const rate = rateFor(context, "mailTo");
    if (rate) await giveTurnBack(context.db, limitKey(context, "mailTo", mailbox), rate);
    context.log.warn({ cause: messageOf(error) }, "An email could not be sent.");
    throw explain(context, error);
  }
}

export async function sendTestMail(context: Context, { email }: { email: string }): Promise<void> {
  requireAdmin(context);
  await sendMail(context, email, async () => ({ letter: "test" }));
}

async function deliver(
  { env }: Context,
  mail: MailConfig,
  to: string,
  { letter, path }: Draft,
): Promise<void> {
  const site = mailedSite(env);
  const { subject, paragraphs } = LETTERS[letter];
  const transport = await openTransport(env, mail);
  await transport.sendMail({
    from: { name: mail.fromName, address: mail.from },
    to: { name: "", address: to },
    subject: `${mail.fromName}: ${subject}`,
    text: `${paragraphs({ site, link: path ? site + path : "" }).join("\n\n")}\n`,
    // RFC 3834: it keeps out-of-office replies from coming back.
    headers: { "Auto-Submitted": "auto-generated" },
  });
}

/** The cause names hosts and settings, so only an admin is told it. */
function explain({ viewer }: Context, error: unknown): MeleeError {
  if (viewer?.role === "admin") {
    return new MeleeError(
      "unavailable",
      `The email could not be sent: ${messageOf(error).replace(/\.$/, "")}.`,
    );
  }
  const { command, responseCode = 0 } = error as { command?: string; responseCode?: number };
  if (command === "RCPT TO" && responseCode >= 500) {
    return new MeleeError("bad_input", "The mail server would not take that address. Check how it is spelt.");
  }
  return new MeleeError(
    "unavailable",
    "The email could not be sent, through no fault of yours. Try again in a few minutes, or tell an admin.",
  );
}
