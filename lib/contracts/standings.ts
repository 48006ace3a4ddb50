import { z } from "zod";
import { notRankedSchema } from "./battle.ts";
import { type BoardKind, boardKindSchema, boardRowSchema } from "./board.ts";
import { flagSchema } from "./input.ts";

const DAY_EXPECTED = "expected a day such as 2026-12-31";

const name = z.string().max(200);
const day = z.union([z.iso.date(DAY_EXPECTED), z.literal("")], DAY_EXPECTED);
const flag = z.union([z.boolean(), flagSchema, z.literal("")], { error: "expected true or false" });

/** Which battles a board is fitted to, as a URL says it. An empty value is the same as none. */
export const boardQuerySchema = z.object({
  source: name.optional().describe("`demo`, or the name of an imported file. Default: this arena."),
  category: name.optional().describe("Only battles in this category"),
  judge: name.optional().describe("Only battles that this model judged"),
  harness: name.optional().describe("Only entries that ran under this harness"),
  from: day.optional().describe("Only battles judged on or after this day, in UTC"),
  to: day.optional().describe("Only battles judged on or before this day, in UTC"),
  assigned: flag.optional().describe("Only line-ups that Melee chose"),
  mine: flag.optional().describe("Your own battles, private ones included"),
  worth: z.coerce
    .number({ error: "expected a number of dollars" })
    .min(0)
    .max(1_000_000)
    .optional()
    .describe("What a perfect result is worth to you, in USD. It reorders the cost-effectiveness board."),
});
export type BoardQuery = z.infer<typeof boardQuerySchema>;

/** One board of one source: a query with its defaults filled in and its member known. */
export type Selection = {
  kind: BoardKind;
  source: string;
  category: string | null;
  judge: string | null;
  harness: string | null;
  from: string | null;
  to: string | null;
  assigned: boolean;
  memberId: string | null;
  worth: number | null;
};

const figure = z.number().nullable();

/** What a model's entries cost and how they ended. What was not measured is `null`. */
const modelFiguresSchema = z.object({
  medianCostUsd: figure,
  medianSeconds: figure,
  medianTokens: figure,
  errorRate: figure.describe("The share of entries lost to a provider's or a sandbox's error"),
  limitRate: figure.describe("The share of counted entries that ran out of time, steps, money or context"),
  goodRate: figure.describe("The share of judged results that do the job: quality 7 or more"),
  usdPerGoodResult: figure,
});
export type ModelFigures = z.infer<typeof modelFiguresSchema>;

export const standingSchema = boardRowSchema.extend(modelFiguresSchema.shape);
export type Standing = z.infer<typeof standingSchema>;

export const leftOutReasonSchema = z.enum([...notRankedSchema.options, "no_cost_ordering"]);
export type LeftOutReason = z.infer<typeof leftOutReasonSchema>;

const choicesSchema = z.array(z.object({ name: z.string(), battles: z.int() }));
export type Choices = z.infer<typeof choicesSchema>;

/** A board with all that is shown beside it. */
export const standingsSchema = z.object({
  kind: boardKindSchema,
  source: z.string(),
  battles: z.int(),
  models: z.array(standingSchema),
  intervals: z
    .enum(["bootstrap", "hessian"])
    .describe("A large board has the Hessian's intervals until a worker has run the bootstrap"),
  revision: z.int().describe("Rises with each verdict in the source"),
  leftOut: z.partialRecord(leftOutReasonSchema, z.int()).describe("How many judged battles are not in it"),
  choices: z
    .object({ categories: choicesSchema, judges: choicesSchema, harnesses: choicesSchema })
    .describe("The values that its filters can take"),
});
export type Standings = z.infer<typeof standingsSchema>;

export type BothBoards = { performance: Standings; costEffectiveness: Standings };

/** The scores after each of a few steps. An imported file has no dates, only the order of its rows. */
export type History = {
  steps: { battles: number; at: number | null }[];
  series: { model: string; points: (Interval | null)[] }[];
};

export type Interval = { score: number; low: number; high: number };

/** From the first model's side. */
export type HeadToHead = { wins: number; ties: number; losses: number };

/** A battle in a list on a model's page or a comparison. */
export type CitedBattle = { id: string; title: string; judgedAt: number | null; performance: string[][] };
