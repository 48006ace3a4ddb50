import { z } from "zod";
import { gradeSchema, scoreWeightsSchema } from "./grade.ts";
import { idSchema } from "./input.ts";
import { usageSchema } from "./model.ts";
import { removedSchema } from "./retention.ts";
import {
  dimensionSchema,
  scenarioHeadingSchema,
  scenarioProblemSchema,
  scenarioSelectionSchema,
  suiteFormatSchema,
} from "./scenario.ts";
import { outcomeSchema, skippedFileSchema, storedFileSchema } from "./trial.ts";

export const RUN_LIMITS = { trialsEach: 1000, trialsInAll: 20_000, parallel: 256 };
export const RUN_DEFAULTS = { trials: 3, parallel: 4 };

/** What may be changed when a run is continued. */
export const runPaceSchema = z.object({
  budgetUsd: z.number().min(0).max(1_000_000).optional().describe("For the whole run, the judge included"),
  parallel: z.int().min(1).max(RUN_LIMITS.parallel).optional().describe("Trials at once"),
  rerunExecutionFailures: z.boolean().optional().describe("Run again what a provider or a sandbox spoiled"),
});
export type RunPace = z.infer<typeof runPaceSchema>;

export const runRequestSchema = runPaceSchema.omit({ rerunExecutionFailures: true }).extend({
  ...scenarioSelectionSchema.shape,
  suite: idSchema.min(1).describe("The name of a suite that this arena offers"),
  model: idSchema.min(1, "pick a model"),
  harness: idSchema.optional(),
  judge: idSchema.optional().describe("The model that grades rubrics"),
  trials: z.int().min(1).max(RUN_LIMITS.trialsEach).optional().describe("For each scenario; 3 unless given"),
  weights: scoreWeightsSchema.optional(),
  timeoutMultiplier: z.number().positive().max(100).optional(),
  holdout: z.boolean().optional().describe("Keep all but the scores for admins"),
});
export type RunRequest = z.infer<typeof runRequestSchema>;

const runStatusSchema = z.enum(["running", "finished", "stopped", "cancelled"]);
export type RunStatus = z.infer<typeof runStatusSchema>;

/** `left_out` is an execution failure: a provider's or a sandbox's, and so no loss of the model's. */
export const trialStateSchema = z.enum([
  "waiting",
  "running",
  "grading",
  "graded",
  "grading_error",
  "left_out",
]);
export type TrialState = z.infer<typeof trialStateSchema>;

const suiteTrialSchema = z.object({
  id: z.string(),
  /** From 1, within its scenario. */
  number: z.int(),
  status: trialStateSchema,
  outcome: outcomeSchema.nullable(),
  /** `null` unless it was graded. */
  score: z.number().nullable(),
  passed: z.boolean().nullable(),
  /** Why it did not finish, or could not be graded. */
  detail: z.string().nullable(),
  costUsd: z.number().nullable(),
  seconds: z.number().nullable(),
  steps: z.int().nullable(),
  usage: usageSchema.nullable(),
  /** Present where it was asked for, and may be read. */
  grade: gradeSchema.nullable().optional(),
});
export type SuiteTrial = z.infer<typeof suiteTrialSchema>;

const figure = z.number().nullable();

const scenarioResultSchema = scenarioHeadingSchema
  .pick({ id: true, name: true, dimension: true, difficulty: true, weight: true })
  .extend({
    /** A hash of the scenario as it ran. */
    version: z.string().nullable(),
    averageScore: figure,
    graded: z.int(),
    passes: z.int(),
  });
export type ScenarioResult = z.infer<typeof scenarioResultSchema>;

const dimensionResultSchema = z.object({
  scenarios: z.int(),
  averageScore: z.number(),
  capabilityScore: z.number(),
  maxScore: z.number(),
  passRate: z.number(),
  passAny: z.number(),
  passAll: z.number(),
});

/** All that boards and comparisons need of a run. Nothing here is withheld for a holdout. */
export const runResultSchema = z.object({
  id: z.string(),
  suite: z.string(),
  format: suiteFormatSchema,
  profile: z.string(),
  /** `ID`, or `HARNESS:ID`. */
  model: z.string(),
  identity: z.string(),
  harness: z.string(),
  scripted: z.boolean(),
  judge: z.string().nullable(),
  /** It has rubrics and no judge, so only its checks count. */
  unjudged: z.boolean(),
  /** k: the trials asked for in each scenario. */
  trials: z.int(),
  /** The share of the whole profile's trials that were graded. */
  coverage: z.number(),
  averageScore: figure,
  /** The 95% interval of `averageScore`. */
  low: figure,
  high: figure,
  passRate: figure,
  passAny: figure,
  passAll: figure,
  finalScore: figure,
  /** Whether `finalScore` was measured as ClawProBench's public board measures it. */
  comparable: z.boolean(),
  overallScore: figure,
  capabilityScore: figure,
  strictPassRate: figure,
  maxScore: figure,
  /** DuMateBench's P, J and share of complete tasks. Its F is `averageScore`. */
  correctness: figure,
  judged: figure,
  completeRate: figure,
  dimensions: z.partialRecord(dimensionSchema, dimensionResultSchema),
  /** The contestant's, over the graded trials. */
  costPerTrialUsd: figure,
  medianSeconds: figure,
  scenarios: z.array(scenarioResultSchema),
  createdAt: z.string(),
});
export type RunResult = z.infer<typeof runResultSchema>;

export const suiteRunSchema = runResultSchema.extend({
  status: runStatusSchema,
  /** Why it stopped early. */
  cause: z.string().nullable(),
  holdout: z.boolean(),
  /** Its trials, by status. */
  progress: z.record(trialStateSchema, z.int()),
  /** Trials at once: as asked for, and as the provider now allows. */
  parallel: z.object({ asked: z.int(), allowed: z.int() }),
  budgetUsd: figure,
  /** What counted against the caps, with the judge and with attempts that were lost. */
  spentUsd: z.number(),
  scenarios: z.array(scenarioResultSchema.extend({ trials: z.array(suiteTrialSchema) })),
  /** The profile's scenarios that were not run, and its files that could not be loaded. */
  skipped: z.array(z.object({ id: z.string(), reason: z.string() })),
  problems: z.array(scenarioProblemSchema),
  endedAt: z.string().nullable(),
});
export type SuiteRun = z.infer<typeof suiteRunSchema>;

/** A row of a list of runs. */
export const runSummarySchema = suiteRunSchema
  .pick({
    id: true,
    suite: true,
    profile: true,
    model: true,
    identity: true,
    scripted: true,
    status: true,
    createdAt: true,
  })
  .extend({ averageScore: figure, coverage: figure });
export type RunSummary = z.infer<typeof runSummarySchema>;

export const trialPageSchema = suiteTrialSchema.extend({
  run: suiteRunSchema.pick({
    id: true,
    suite: true,
    model: true,
    identity: true,
    scripted: true,
    judge: true,
    status: true,
  }),
  scenario: scenarioHeadingSchema.pick({ id: true, name: true, dimension: true, difficulty: true }),
  /** Its scenario's trials, itself among them. */
  siblings: z.array(suiteTrialSchema),
  removed: removedSchema,
  /** `null` for a holdout, unless an admin asks. */
  work: z
    .object({
      prompt: z.string(),
      files: z.array(storedFileSchema),
      answer: z.string().nullable(),
      /** Whether `artifacts` is its workspace. It is not, until an attempt that counts has ended. */
      copiedOut: z.boolean(),
      artifacts: z.array(storedFileSchema),
      skipped: z.array(skippedFileSchema),
    })
    .nullable(),
});
export type TrialPage = z.infer<typeof trialPageSchema>;
