import { z } from "zod";
import { emailSchema } from "./account.ts";

export const MAIL_PORTS = { starttls: 587, tls: 465, none: 25 } as const;

const THIS_MACHINE = /^(localhost|127(\.\d{1,3}){3}|::1)$/i;

/** `mail` in `melee.yaml`: the SMTP server that links are sent through. */
export const mailSchema = z
  .strictObject({
    host: z.union([z.hostname(), z.ipv6()], "expected a host such as smtp.example.com, with no port"),
    port: z.int().min(1).max(65_535).optional(),
    /** `starttls` insists on the upgrade, so whoever strips the offer from the line gets nothing. */
    security: z.enum(["starttls", "tls", "none"]).default("starttls"),
    /** A PEM file, for a server whose certificate no public authority has signed. */
    caFile: z.string().min(1).optional(),
    user: z.string().min(1).optional(),
    passwordEnv: z.string().min(1).optional(),
    from: emailSchema,
    fromName: z.string().trim().min(1).max(60).default("Melee"),
  })
  .refine(({ user, passwordEnv }) => (user === undefined) === (passwordEnv === undefined), {
    error: "expected both user and passwordEnv, or neither",
  })
  .refine(({ security, user, host }) => security !== "none" || !user || THIS_MACHINE.test(host), {
    path: ["security"],
    error: "expected starttls or tls, since the password would cross the network in clear",
  });
export type MailConfig = z.infer<typeof mailSchema>;
