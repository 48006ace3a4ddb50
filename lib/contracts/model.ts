import { z } from "zod";

/** A provider, a slash, then the name that is sent to the provider (which may hold more slashes). */
export const modelIdSchema = z
  .string()
  .max(200)
  .regex(/^[^\s/:\p{Cc}]+\/[^\s\p{Cc}]+$/u, 'expected a model such as "openai/gpt-5": provider, slash, name');

const rate = z.number().min(0).max(1_000_000);

/** USD per million tokens. An omitted cache price equals `input`. */
export const priceSchema = z.strictObject({
  input: rate,
  cachedInput: rate.optional(),
  cacheWrite: rate.optional(),
  output: rate,
});
export type Price = z.infer<typeof priceSchema>;

/** Disjoint buckets of tokens; `output` includes reasoning. */
export const usageSchema = z.object({
  input: z.int(),
  cachedInput: z.int(),
  cacheWrite: z.int(),
  output: z.int(),
});
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = { input: 0, cachedInput: 0, cacheWrite: 0, output: 0 };

/** A sum with an unknown part is unknown. */
export function addUsage(a: Usage | null, b: Usage | null): Usage | null {
  if (a === null || b === null) return null;
  return {
    input: a.input + b.input,
    cachedInput: a.cachedInput + b.cachedInput,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    output: a.output + b.output,
  };
}

export function totalTokens(usage: Usage): number {
  return usage.input + usage.cachedInput + usage.cacheWrite + usage.output;
}

/** What an operator may say about a model. Each trial records the settings that it ran with. */
export const modelSettingsSchema = z.strictObject({
  price: priceSchema.optional(),
  reasoningEffort: z.string().min(1).max(200).optional(),
  maxOutputTokens: z.int().positive().optional(),
  contextTokens: z.int().positive().optional(),
  vision: z.boolean().optional(),
  providerOptions: z.record(z.string(), z.json()).optional(),
  scripted: z.boolean().optional(),
  canonical: z.string().min(1).max(200).optional(),
});
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** A model as anyone may see it: nothing here is secret. */
export const modelInfoSchema = z.object({
  id: z.string(),
  /** The model's row on the boards: its `canonical` setting, or else its id. */
  identity: z.string(),
  price: priceSchema.nullable(),
  scripted: z.boolean(),
  vision: z.boolean(),
  contextTokens: z.int().nullable(),
});
export type ModelInfo = z.infer<typeof modelInfoSchema>;
