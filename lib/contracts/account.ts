import { z } from "zod";

export const ACCOUNT_LIMITS = {
  emailLength: 254,
  shortestPassword: 8,
  longestPassword: 256,
  tokenNameLength: 60,
  tokens: 100,
} as const;

const { emailLength, shortestPassword, longestPassword, tokenNameLength } = ACCOUNT_LIMITS;

const NO_CONTROLS = /^\P{Cc}*$/u;

const roleSchema = z.enum(["member", "admin"]);
export type Role = z.infer<typeof roleSchema>;

/** Letter case and surrounding spaces are ignored. The pattern is the browser's, so `admin@localhost` will do. */
export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(emailLength, { error: `expected at most ${emailLength} characters`, abort: true })
  .regex(z.regexes.html5Email, "expected an address such as you@example.com");

export const byEmailSchema = z.object({ email: emailSchema });

const passwordSchema = z.string().max(longestPassword, `expected at most ${longestPassword} characters`);
const newPasswordSchema = passwordSchema.min(
  shortestPassword,
  `expected at least ${shortestPassword} characters`,
);

export const signInSchema = z.object({ email: emailSchema, password: passwordSchema });

export const signUpSchema = z.object({ email: emailSchema, password: newPasswordSchema });
export type Credentials = z.infer<typeof signUpSchema>;

/** An account with no password has no `current` one to give. */
export const passwordChangeSchema = z.object({
  current: passwordSchema.optional(),
  password: newPasswordSchema,
});
export type PasswordChange = z.infer<typeof passwordChangeSchema>;

export const accountDeletionSchema = z.object({ password: passwordSchema.optional() });

export const roleChangeSchema = z.object({ id: z.uuid(), role: roleSchema });
export type RoleChange = z.infer<typeof roleChangeSchema>;

export const memberSearchSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(emailLength)
  .regex(NO_CONTROLS, "expected no control characters");

/** The kinds of one-time link, and how long each works. The first three are handed out; the rest are asked for by mail. */
export const LINK_HOURS = {
  first_admin: 7 * 24,
  invitation: 7 * 24,
  password: 24,
  sign_up: 24,
  reset: 1,
  confirmation: 24,
} as const;
export type LinkKind = keyof typeof LINK_HOURS;

/** How long after signing in a member can make the changes that a stolen cookie must not. */
export const RECENT_SIGN_IN_MINUTES = 15;

export const linkUseSchema = signUpSchema.extend({
  token: z.string().max(200),
  /** Whether a new password also takes away API tokens and linked services. Unless told, only a mailed reset does. */
  revoke: z.boolean().optional(),
});
export type LinkUse = z.infer<typeof linkUseSchema>;

export const tokenNameSchema = z
  .string()
  .trim()
  .min(1, "expected a name, such as the program that will use it")
  .max(tokenNameLength, `expected at most ${tokenNameLength} characters`)
  .regex(NO_CONTROLS, "expected no control characters");

export type Member = { id: string; email: string; role: Role };

export const listedMemberSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: roleSchema,
  hasPassword: z.boolean(),
  confirmed: z.boolean().describe("Whether the address is known to be theirs"),
  suspension: z.object({ at: z.string(), reason: z.string() }).nullable(),
});
export type ListedMember = z.infer<typeof listedMemberSchema>;

export const memberListSchema = z.object({ total: z.int(), members: z.array(listedMemberSchema) });
export type MemberList = z.infer<typeof memberListSchema>;

export type TokenSummary = { id: string; name: string; createdAt: string; lastUsedAt: string | null };

const THIS_SITE = "http://site.invalid";

/** Where to go after signing in: `next` if it is a path on this site, or else the front page. */
export function returnPath(next: unknown): string {
  if (typeof next !== "string" || !next.startsWith("/") || !URL.canParse(next, THIS_SITE)) return "/";
  const { origin, pathname, search, hash } = new URL(next, THIS_SITE);
  // "/.//host" stays on this site, but its tidied path would not.
  return origin === THIS_SITE && !pathname.startsWith("//") ? pathname + search + hash : "/";
}
