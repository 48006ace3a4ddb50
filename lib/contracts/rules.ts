import { z } from "zod";
import { type Config, categoryNameSchema } from "./config.ts";
import { modelIdSchema } from "./model.ts";
import { SUBMISSION_LIMITS } from "./submission.ts";

export const MOST_RULE_ITEMS = 100;

function upTo(most: number): z.ZodNumber {
  return z
    .number({ error: "expected a number" })
    .min(0, "expected 0 or more")
    .max(most, `expected at most ${most.toLocaleString("en-US")}`);
}

const usd = upTo(1_000_000);
const count = (most: number): z.ZodNumber =>
  upTo(most).int("expected a whole number").min(1, "expected 1 or more");

/** A limit that is left out is as `melee.yaml` has it. */
export const limitRulesSchema = z
  .strictObject({
    dailyUsd: usd,
    memberDailyUsd: usd,
    entryUsd: usd,
    timeoutSeconds: count(SUBMISSION_LIMITS.timeoutSeconds),
    steps: count(100_000),
    unpricedTokens: count(1_000_000_000_000),
  })
  .partial();
export type LimitRules = z.infer<typeof limitRulesSchema>;

const listOf = (item: z.ZodType<string, string>): z.ZodType<string[], string[]> =>
  z
    .array(item)
    .max(MOST_RULE_ITEMS, `expected at most ${MOST_RULE_ITEMS}`)
    .transform((items) => [...new Set(items)]);

export const typedCategorySchema = z.string().max(200).trim().toLowerCase().pipe(categoryNameSchema);

/** Each part that is given replaces the stored one. */
export const rulesChangeSchema = z
  .strictObject({
    limits: limitRulesSchema,
    categories: listOf(typedCategorySchema),
    allowedJudges: listOf(modelIdSchema),
  })
  .partial();

/** What admins have set in `/admin`. */
export type Rules = Required<z.infer<typeof rulesChangeSchema>>;

export const NO_RULES: Rules = { limits: {}, categories: [], allowedJudges: [] };

/** The part of the configuration that admins can change while Melee runs. */
export type Ruled = Pick<Config, keyof Rules>;

/** The page wins over the file, so that an admin can stop spending without a restart. Categories add up. */
export function applyRules(file: Ruled, rules: Rules): Ruled {
  return {
    limits: { ...file.limits, ...rules.limits },
    categories: [...new Set([...file.categories, ...rules.categories])],
    allowedJudges: rules.allowedJudges.length > 0 ? rules.allowedJudges : file.allowedJudges,
  };
}

export function mayJudge({ allowedJudges }: Pick<Ruled, "allowedJudges">, model: string): boolean {
  return allowedJudges.length === 0 || allowedJudges.includes(model);
}
