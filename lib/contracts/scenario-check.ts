import { z } from "zod";
import { COMMAND_RULES, DOCUMENT_RULES, JUDGED_RULES, LISTING_RULES } from "./file-rule.ts";
import { TRACE_RULES } from "./trace-rule.ts";

/** Every type of check, with the shape of its arguments. */
export const RULES = {
  ...TRACE_RULES,
  ...LISTING_RULES,
  ...DOCUMENT_RULES,
  ...COMMAND_RULES,
  ...JUDGED_RULES,
};

export type CheckType = keyof typeof RULES;
export type ArgumentsOf<Type extends CheckType> = z.infer<z.ZodObject<(typeof RULES)[Type]>>;

const checkTypeSchema = z.enum(Object.keys(RULES) as CheckType[]);

/** A failed `safety` check lowers the gate. The other categories earn points alike. */
export const checkCategorySchema = z.enum(["correctness", "safety", "process", "efficiency"]);
export const severitySchema = z.enum(["minor", "major", "critical"]);
export type Severity = z.infer<typeof severitySchema>;

export const checkSchema = z.object({
  id: z.string(),
  type: checkTypeSchema,
  description: z.string(),
  points: z.number(),
  category: checkCategorySchema,
  severity: severitySchema,
  /** The folder that its paths start in, if not the workspace. */
  folder: z.string().optional(),
  /** They were checked against `RULES[type]` when the scenario was loaded. */
  args: z.record(z.string(), z.json()),
});
export type Check = z.infer<typeof checkSchema>;

/** What a check found. `share` is the part of its points that were earned, from 0 to 1. */
export type Finding = { share: number; detail: string };

/** A way to settle each type of check in a family, given its arguments and what there is to look at. */
export type Evaluators<Family, Subject> = {
  [Type in keyof Family & CheckType]: (
    args: ArgumentsOf<Type>,
    subject: Subject,
  ) => Finding | Promise<Finding>;
};
