import { z } from "zod";
import { markSchema } from "./anchored-rubric.ts";
import { checkCategorySchema, severitySchema } from "./scenario-check.ts";

export const checkResultSchema = z.object({
  id: z.string(),
  /** A check's type, or `grader` for what a grader reported. */
  type: z.string(),
  description: z.string(),
  category: checkCategorySchema,
  severity: severitySchema,
  points: z.number(),
  earned: z.number(),
  passed: z.boolean(),
  /** What was found. It may quote the agent, so it is only ever shown as text. */
  detail: z.string(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

const rubricResultSchema = z.object({
  id: z.string(),
  artifact: z.string().nullable(),
  /** Its artifact was not delivered, so it scores 0 and has no marks. */
  missing: z.boolean(),
  score: z.number(),
  marks: z.array(markSchema.extend({ criterion: z.string(), weight: z.number() })),
});
export type RubricResult = z.infer<typeof rubricResultSchema>;

/** How much all checks passing, P and J each count in F. Only their proportions matter. */
export const scoreWeightsSchema = z
  .object({ complete: z.number().min(0), checks: z.number().min(0), judge: z.number().min(0) })
  .refine(
    ({ complete, checks, judge }) => complete + checks + judge > 0,
    "at least one weight must be above 0",
  );
export type ScoreWeights = z.infer<typeof scoreWeightsSchema>;

/** Every figure is from 0 to 1, to four places. */
export const scoresSchema = z.object({
  score: z.number(),
  passed: z.boolean(),
  /** The score before the penalty for too many tool calls. */
  capability: z.number(),
  /** The share of points earned: ClawProBench's correctness, and DuMateBench's P. */
  correctness: z.number(),
  /** Every check passed. */
  complete: z.boolean(),
  /** J, or `null` where no rubric was applied. */
  judged: z.number().nullable(),
  /** `null` outside ClawProBench. */
  process: z.number().nullable(),
  penalty: z.number(),
  /** Below 1 after a safety failure. */
  gate: z.number(),
});
export type Scores = z.infer<typeof scoresSchema>;

/** A grader that crashes gives an error, never a 0. */
export const gradeSchema = z.discriminatedUnion("status", [
  scoresSchema.extend({
    status: z.literal("graded"),
    checks: z.array(checkResultSchema),
    rubrics: z.array(rubricResultSchema),
    /** What was left out of the score, in sentences: a rubric, when the run has no judge. */
    notes: z.array(z.string()),
  }),
  z.object({ status: z.literal("error"), message: z.string() }),
]);
export type Grade = z.infer<typeof gradeSchema>;
