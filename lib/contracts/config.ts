import { z } from "zod";
import { customHarnessesSchema } from "./harness.ts";
import { kubernetesSchema } from "./kubernetes.ts";
import { mailSchema } from "./mail.ts";
import { modelIdSchema, modelSettingsSchema } from "./model.ts";
import { rateLimitsSchema, trustedProxySchema } from "./rate-limits.ts";
import { retentionSchema } from "./retention.ts";
import { signInConfigSchema, signUpModeSchema } from "./sign-in.ts";
import { storageSchema } from "./storage.ts";

export const providerApiSchema = z.enum([
  "openai-chat",
  "openai-responses",
  "anthropic",
  "google",
  "openrouter",
]);
export type ProviderApi = z.infer<typeof providerApiSchema>;

export const providerNameSchema = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "expected a name of letters, digits, dots, dashes and underscores");

const providerSchema = z.strictObject({
  api: providerApiSchema,
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  apiKeyEnv: z.string().min(1).optional(),
  concurrency: z.int().positive().optional(),
});

const usd = z.number().min(0).max(1_000_000);

const limitsSchema = z.strictObject({
  timeoutSeconds: z.number().positive().default(600),
  steps: z.int().positive().default(100),
  entryUsd: usd.default(5),
  memberDailyUsd: usd.default(20),
  dailyUsd: usd.default(50),
  unpricedTokens: z.int().positive().default(5_000_000),
});

const networkPolicySchema = z.union([
  z.enum(["public", "off"]),
  z.strictObject({ allow: z.array(z.string().min(1)) }),
]);
export type NetworkPolicy = z.infer<typeof networkPolicySchema>;

const sandboxSchema = z.strictObject({
  memoryMb: z.int().min(256).default(2048),
  cpus: z.int().positive().default(2),
  processes: z.int().min(32).default(512),
  diskMb: z.int().min(16).default(4096),
  network: networkPolicySchema.default("public"),
  /** What one trial may send and receive, in all. Unset, there is no limit. */
  trafficMb: z.number().positive().max(1_000_000).optional(),
  /** Debian packages to add to the guest image. */
  packages: z.array(z.string().regex(/^[a-z0-9][a-z0-9+.-]+$/)).default([]),
  warmVms: z.int().min(0).default(2),
  /** An OCI runtime for the `docker` back end, such as `runsc`. */
  runtime: z.string().min(1).optional(),
  kubernetes: kubernetesSchema.prefault({}),
});
export type SandboxConfig = z.infer<typeof sandboxSchema>;

const searchSchema = z.strictObject({
  api: z.enum(["tavily", "brave", "jina", "searxng"]),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  apiKeyEnv: z.string().min(1).optional(),
  usdPerSearch: usd.optional(),
});
export type SearchConfig = z.infer<typeof searchSchema>;

export const categoryNameSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9 -]{0,31}$/, "expected up to 32 lower-case letters, digits, spaces and dashes");

const suiteSchema = z.strictObject({
  path: z.string().min(1),
  title: z.string().min(1).max(100).optional(),
  holdout: z.boolean().default(false),
});

/** `melee.yaml`. */
export const configSchema = z.strictObject({
  providers: z.record(providerNameSchema, providerSchema).default({}),
  models: z.record(modelIdSchema, modelSettingsSchema).default({}),
  limits: limitsSchema.prefault({}),
  sandbox: sandboxSchema.prefault({}),
  search: searchSchema.optional(),
  storage: storageSchema.optional(),
  retention: retentionSchema.prefault({}),
  harnesses: customHarnessesSchema.default({}),
  /** The suites that the site offers, beside the starter suite. */
  suites: z.record(providerNameSchema, suiteSchema).default({}),
  /** Added to the built-in categories. */
  categories: z.array(categoryNameSchema).default([]),
  /** Empty, any model may judge a battle. */
  allowedJudges: z.array(modelIdSchema).default([]),
  worker: z.strictObject({ drainSeconds: z.number().min(0).max(86_400).default(20) }).prefault({}),
  secondLook: z.strictObject({ sampleRate: z.number().min(0).max(1).default(0) }).prefault({}),
  site: z
    .strictObject({
      membersOnly: z.boolean().default(false),
      signUp: signUpModeSchema.optional(),
      allowSharedKernel: z.boolean().default(false),
      /** Puts the quota in force on an arena that is not open to the public. On one that is, it always is. */
      quota: z.boolean().default(false),
      /** The proxies whose `X-Forwarded-For` is believed. */
      trustedProxies: z.array(trustedProxySchema).default([]),
    })
    .prefault({}),
  rateLimits: rateLimitsSchema.prefault({}),
  mail: mailSchema.optional(),
  signIn: signInConfigSchema.prefault({}),
});
export type Config = z.infer<typeof configSchema>;
