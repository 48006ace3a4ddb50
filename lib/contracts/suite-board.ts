import { z } from "zod";
import { dimensionSchema } from "./scenario.ts";
import { runResultSchema } from "./suite-run.ts";

const suiteStandingSchema = runResultSchema.extend({
  /** `null` for a partial run. */
  rank: z.int().nullable(),
  partial: z.boolean(),
  /** What a partial run lacks, in a few words. */
  partialBecause: z.string().nullable(),
  /** Some of its scenarios have changed since it ran. */
  outdated: z.boolean(),
});
export type SuiteStanding = z.infer<typeof suiteStandingSchema>;

/** `a` against `b`, on the scenarios that both were graded on. */
const pairedTestSchema = z.object({
  a: z.string(),
  b: z.string(),
  scenarios: z.int(),
  wins: z.int(),
  ties: z.int(),
  losses: z.int(),
  /** a's score less b's, with its 95% interval. */
  difference: z.number(),
  low: z.number(),
  high: z.number(),
  /** Two-sided. */
  p: z.number(),
});
export type PairedTest = z.infer<typeof pairedTestSchema>;

const scenarioRecordSchema = z.object({
  id: z.string(),
  name: z.string(),
  dimension: dimensionSchema.nullable(),
  contestants: z.int(),
  graded: z.int(),
  passes: z.int(),
  averageScore: z.number(),
});
export type ScenarioRecord = z.infer<typeof scenarioRecordSchema>;

export const suiteListingSchema = z.object({
  name: z.string(),
  title: z.string(),
  /** Whether a run of it can be started from the site. */
  offered: z.boolean(),
  holdout: z.boolean(),
  runs: z.int(),
});
export type SuiteListing = z.infer<typeof suiteListingSchema>;

export const suiteBoardSchema = suiteListingSchema.extend({
  profile: z.string(),
  /** Those that have been run, the most used first. */
  profiles: z.array(z.string()),
  standings: z.array(suiteStandingSchema),
  /** Over every run that has ended, the least often passed first. */
  scenarios: z.array(scenarioRecordSchema),
});
export type SuiteBoard = z.infer<typeof suiteBoardSchema>;

/** The runs best first, and each tested against the first. */
export const runComparisonSchema = z.object({
  runs: z.array(suiteStandingSchema),
  tests: z.array(pairedTestSchema),
});
export type RunComparison = z.infer<typeof runComparisonSchema>;
