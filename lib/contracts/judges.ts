import { z } from "zod";

const estimateSchema = z.object({
  value: z.number(),
  low: z.number(),
  high: z.number(),
  battles: z.int().describe("How many battles it rests on"),
});
export type Estimate = z.infer<typeof estimateSchema>;

const leanSchema = estimateSchema.extend({
  found: z.boolean().describe("Whether the interval excludes 0"),
});
export type Lean = z.infer<typeof leanSchema>;

const figure = (meaning: string): z.ZodNullable<typeof estimateSchema> =>
  estimateSchema.nullable().describe(meaning);

/** What could not be measured is `null`. */
const judgeRecordSchema = z.object({
  judge: z.string(),
  scripted: z.boolean(),
  family: z.string(),
  verdicts: z.int(),
  secondLooks: z.int(),
  sampledLooks: z.int().describe("Of the second looks, those drawn by lot and not asked for"),
  failures: z.int(),
  flipRate: figure("The share of pairs that a second look put the other way round"),
  leans: z
    .object({
      position: leanSchema.nullable().describe("Shown earlier, against shown later"),
      length: leanSchema
        .nullable()
        .describe("The longer answer against the shorter, for the same two models"),
      family: leanSchema.nullable().describe("Its own family under this judge, against under other judges"),
    })
    .describe("Differences in the chance of winning a pair, from -1 to 1, with 99% intervals"),
  longerWins: figure("The share of pairs that the longer answer won, with no regard to whose it was"),
  agreesWithVotes: figure("Of the pairs that it and the blind votes both parted, the share ordered alike"),
  agreesWithJudges: figure("The chance that another judge orders the same two models alike, on other work"),
  failureRate: figure("The share of its sittings that ended with no valid verdict"),
  medianCostUsd: figure("What a rubric and a first verdict cost"),
});
export type JudgeRecord = z.infer<typeof judgeRecordSchema>;

export const judgesReportSchema = z.object({
  source: z.string(),
  measuredAt: z.iso.datetime(),
  judges: z.array(judgeRecordSchema).describe("The busiest first"),
});
export type JudgesReport = z.infer<typeof judgesReportSchema>;

export const judgesQuerySchema = z.object({
  source: z.enum(["arena", "demo"]).default("arena").describe("This arena's battles, or the demo's"),
});
export type JudgesQuery = z.infer<typeof judgesQuerySchema>;
