import { z } from "zod";
import { emailSchema } from "./account.ts";

/** Who a sign-in service says that someone is. `emails` holds only those that it has verified, the best first. */
export type Profile = { subject: string; label: string; emails: string[] };

const wordsSchema = z.string().regex(/^[^\p{Cc}\p{Surrogate}]{1,255}$/u);
const maybeWordsSchema = wordsSchema.optional().catch(undefined);

/** ASCII is checked first, since lower case would turn the Kelvin sign into someone else's "k". */
const addressSchema = z.string().regex(z.regexes.html5Email).pipe(emailSchema);

function usable(addresses: unknown[]): string[] {
  return addresses.flatMap((address) => addressSchema.safeParse(address).data ?? []);
}

/** The standard claims of OpenID Connect. Amazon Cognito sends `email_verified` as text. */
export const oidcProfileSchema = z
  .object({
    sub: wordsSchema,
    email: maybeWordsSchema,
    email_verified: z.unknown().optional(),
    preferred_username: maybeWordsSchema,
  })
  .transform(
    ({ sub, email, email_verified, preferred_username }): Profile => ({
      subject: sub,
      label: email ?? preferred_username ?? sub,
      emails: email_verified === true || email_verified === "true" ? usable([email]) : [],
    }),
  );

/** GitHub's `/user`, with `/user/emails` as `emails`. A login can be given up and taken by another; an id cannot. */
export const githubProfileSchema = z
  .object({
    id: z.int(),
    login: wordsSchema,
    emails: z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() })),
  })
  .transform(({ id, login, emails }): Profile => {
    const reachable = emails
      .filter(({ email, verified }) => verified && !/@users\.noreply\./i.test(email))
      .sort((a, b) => Number(b.primary) - Number(a.primary));
    return { subject: String(id), label: login, emails: usable(reachable.map(({ email }) => email)) };
  });
