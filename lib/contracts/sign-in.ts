import { z } from "zod";

export const signUpModeSchema = z.enum(["open", "invite", "closed"]);
export type SignUpMode = z.infer<typeof signUpModeSchema>;

export const signInServiceSchema = z.enum(["github", "google", "oidc"]);
export type SignInService = z.infer<typeof signInServiceSchema>;

const OVER_TLS_OR_LOCAL = /^(https:\/\/|http:\/\/(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?(\/|$))/i;

/** Only TLS vouches for what a service says, so plain HTTP is for this machine alone. */
const serviceUrlSchema = z
  .url({ abort: true })
  .regex(OVER_TLS_OR_LOCAL, "expected an https address, or an http one on this machine");

const clientSchema = z.strictObject({
  clientId: z.string().min(1),
  clientSecretEnv: z.string().min(1),
});

const domainSchema = z
  .string()
  .toLowerCase()
  .regex(/^[a-z0-9-]+(\.[a-z0-9-]+)*$/, "expected a domain such as example.com");

/** `signIn` in `melee.yaml`. */
export const signInConfigSchema = z.strictObject({
  /** `baseUrl` is a GitHub Enterprise Server's. */
  github: clientSchema.extend({ baseUrl: serviceUrlSchema.optional() }).optional(),
  google: clientSchema.optional(),
  oidc: clientSchema
    .extend({ issuer: serviceUrlSchema, name: z.string().trim().min(1).max(40).default("single sign-on") })
    .optional(),
  /** Whose addresses may sign up uninvited. Empty, anyone's. */
  domains: z.array(domainSchema).default([]),
});
