import { z } from "zod";

const MOST_CITATIONS = 5;
const MOST_CHARACTERS = 1000;

const claimSchema = z.object({
  file: z.string().optional().describe("A file in the entry's folder"),
  step: z.int().optional().describe("One of the entry's actions, as read_actions numbers them"),
  quote: z
    .string()
    .optional()
    .describe("Exact words from that file or step; with neither, from its answer or your own check's output"),
});
/** A citation as the judge gives it. */
export type Claim = z.infer<typeof claimSchema>;

/** It names no label, so it stays right when a second look's labels are turned back. */
const placeSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("file"),
    path: z.string(),
    /** Among the files that came with the task, not the entry's. */
    attached: z.boolean(),
    lines: z.object({ first: z.int(), last: z.int() }).optional(),
  }),
  z.object({
    type: z.literal("step"),
    of: z.enum(["entry", "answer", "judge"]),
    /** The event of the model's reply, and that reply's number in its conversation. */
    seq: z.int(),
    number: z.int(),
  }),
]);
export type CitedPlace = z.infer<typeof placeSchema>;

const checkSchema = z.discriminatedUnion("status", [
  z.object({ status: z.literal("verified"), place: placeSchema }),
  z.object({ status: z.literal("unverified"), reason: z.string(), place: placeSchema.optional() }),
]);
export type CitationCheck = z.infer<typeof checkSchema>;

/** A citation as it is stored. Only the server writes `check`. */
export const citationSchema = claimSchema.extend({ check: checkSchema.optional() });
export type Citation = z.infer<typeof citationSchema>;

function textIn(value: unknown): string | undefined {
  const text = typeof value === "number" ? String(value) : value;
  return typeof text === "string" && text.trim() ? text.slice(0, MOST_CHARACTERS).toWellFormed() : undefined;
}

function claimIn(written: unknown): Claim {
  if (typeof written !== "object" || written === null) return { quote: textIn(written) };
  const { file, path, step, quote, text } = written as Record<string, unknown>;
  const number = Number(textIn(step));
  return {
    file: textIn(file ?? path),
    step: Number.isSafeInteger(number) ? number : undefined,
    quote: textIn(quote ?? text),
  };
}

/** Takes anything, so that a bad citation never costs a verdict. What cannot be read is dropped. */
export const claimsSchema = z.preprocess(
  (written) =>
    [written]
      .flat()
      .map(claimIn)
      .filter(({ file, step, quote }) => (file ?? step ?? quote) !== undefined)
      .slice(0, MOST_CITATIONS),
  z.array(claimSchema).max(MOST_CITATIONS),
);
