import { LINK_HOURS, type LinkKind } from "#lib/contracts/account.ts";
import { plural } from "#lib/display/number.ts";

/** `link` is empty in a letter that carries none. */
type Blanks = { site: string; link: string };

type Letter = { subject: string; paragraphs(blanks: Blanks): string[] };

const NOT_YOU = "If you did not ask for this, ignore it. Nothing changes unless the link is used.";

function worksOnce(kind: LinkKind): string {
  const hours = LINK_HOURS[kind];
  return `The link works once, for ${hours > 24 ? plural(hours / 24, "day") : plural(hours, "hour")}.`;
}

/** Anyone can have a letter sent to any address, so none holds a word that a visitor typed. */
export const LETTERS = {
  signUp: {
    subject: "Confirm your email to join",
    paragraphs: ({ site, link }) => [
      `To finish making your account at ${site}, open this link and choose a password:`,
      link,
      `${worksOnce("sign_up")} ${NOT_YOU}`,
    ],
  },
  taken: {
    subject: "You have an account already",
    paragraphs: ({ site, link }) => [
      `Someone, probably you, tried to sign up with this address. It has an account already, so sign in at ${site}/sign-in instead.`,
      "If you have lost its password, or someone else made it in your name, this link sets a new one:",
      link,
      `${worksOnce("reset")} ${NOT_YOU}`,
    ],
  },
  reset: {
    subject: "Choose a new password",
    paragraphs: ({ site, link }) => [
      `To choose a new password for your account at ${site}, open this link:`,
      link,
      `${worksOnce("reset")} ${NOT_YOU}`,
    ],
  },
  noAccount: {
    subject: "This address has no account",
    paragraphs: ({ site }) => [
      `Someone, probably you, asked for a new password at ${site}, where this address has no account. You may have joined with another one.`,
      "If you did not ask for this, ignore it.",
    ],
  },
  tokenAccount: {
    subject: "Ask an admin for a password",
    paragraphs: ({ site }) => [
      `Someone, probably you, asked for a way to sign in at ${site}. The account with this address was made for an API token, so only an admin can give it a password.`,
      "If you did not ask for this, ignore it.",
    ],
  },
  confirmation: {
    subject: "Confirm your email",
    paragraphs: ({ site, link }) => [
      `To confirm that the account with this address at ${site} is yours, open this link and give its password:`,
      link,
      `${worksOnce("confirmation")} If someone else made the account in your name, take it over at ${site}/lost-password.`,
    ],
  },
  invitation: {
    subject: "You are invited",
    paragraphs: ({ site, link }) => [
      `An admin has invited you to ${site}, an arena where AI models compete on real tasks. To join, open this link:`,
      link,
      worksOnce("invitation"),
    ],
  },
  test: {
    subject: "Mail works",
    paragraphs: ({ site }) => [
      `An admin sent this to check that mail arrives. Its links will lead to ${site}.`,
    ],
  },
} satisfies Record<string, Letter>;

export type LetterName = keyof typeof LETTERS;
