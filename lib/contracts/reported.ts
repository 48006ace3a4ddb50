import { z } from "zod";
import { idSchema } from "./input.ts";

export const REPORTED_LIMITS = { bytes: 5 * 2 ** 20, scores: 20_000, name: 120, source: 500 } as const;

/** A number from somebody's report on a model. Melee did not measure it. */
const reportedScoreSchema = z.object({
  model: z.string(),
  mode: z.string().describe('Such as "thinking". Empty if the report names none'),
  benchmark: z.string(),
  score: z.number().describe("On the benchmark's own scale"),
  source: z.string(),
  date: z.iso.date().describe("Of the report"),
  family: z.string().nullable().describe("If null, it is told from the model's name"),
  released: z.iso.date().nullable().describe("If null, the model's earliest report stands for it"),
});
export type ReportedScore = z.infer<typeof reportedScoreSchema>;

export const reportedQuerySchema = z.object({
  family: idSchema.optional(),
  benchmark: idSchema.optional(),
});
export type ReportedQuery = z.infer<typeof reportedQuerySchema>;

const cellSchema = z.object({
  benchmark: z.string(),
  disagree: z.boolean(),
  reports: z.array(reportedScoreSchema.pick({ score: true, source: true, date: true })),
});
export type ReportedCell = z.infer<typeof cellSchema>;

const rowSchema = z.object({
  model: z.string(),
  mode: z.string(),
  family: z.string(),
  released: z.iso.date(),
  cells: z.array(cellSchema),
});
export type ReportedRow = z.infer<typeof rowSchema>;

const cadenceSchema = z.object({
  family: z.string(),
  releases: z.array(z.object({ date: z.iso.date(), models: z.array(z.string()), days: z.int().nullable() })),
  medianDays: z.number().nullable(),
});
export type Cadence = z.infer<typeof cadenceSchema>;

export const reportedTableSchema = z.object({
  measuredByMelee: z.literal(false),
  families: z.array(z.string()).describe("All of them, whatever the filters"),
  benchmarks: z.array(z.string()).describe("The family's, most reported first"),
  rows: z.array(rowSchema).describe("One for each model and mode, newest first"),
  cadence: z.array(cadenceSchema),
});
export type ReportedTable = z.infer<typeof reportedTableSchema>;

export const reportedImportSchema = z.object({
  added: z.int(),
  updated: z.int().describe("Scores that were there already"),
  removed: z.int(),
  blankLines: z.array(z.int()).describe("Rows that were passed over, since they have no score"),
});
export type ReportedImport = z.infer<typeof reportedImportSchema>;
