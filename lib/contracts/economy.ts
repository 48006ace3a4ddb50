import { z } from "zod";
import { markSchema } from "./anchored-rubric.ts";
import { idSchema } from "./input.ts";
import { usageSchema } from "./model.ts";
import { removedSchema } from "./retention.ts";
import { outcomeSchema, skippedFileSchema, storedFileSchema } from "./trial.ts";

export const ECONOMY_LIMITS = { models: 10, days: 1000, balanceUsd: 1_000_000 } as const;
export const DEFAULT_BALANCE_USD = 10;
export const DEFAULT_THRESHOLD = 0.6;

const modelsSchema = z
  .array(z.string().max(300), { error: "expected a list of models" })
  .min(1, "pick at least one model")
  .max(ECONOMY_LIMITS.models, `a game takes ${ECONOMY_LIMITS.models} models at most`)
  .superRefine((models, context) => {
    const repeated = models.find((model, index) => models.indexOf(model) !== index);
    if (repeated !== undefined) context.addIssue(`"${repeated}" is repeated; pick each model once`);
  });

export const economyRequestSchema = z.object({
  models: modelsSchema,
  judge: z.string({ error: "expected the judge's model" }).min(1, "pick a judge").max(300),
  days: z
    .int({ error: "expected a whole number of days" })
    .min(1, "expected 1 day or more")
    .max(ECONOMY_LIMITS.days)
    .optional()
    .describe("One task a day. By default, as many days as there are tasks"),
  balanceUsd: z
    .number({ error: "expected a starting balance in US dollars" })
    .min(0.000_001, "expected more than $0")
    .max(ECONOMY_LIMITS.balanceUsd)
    .default(DEFAULT_BALANCE_USD),
  threshold: z
    .number({ error: "expected a quality from 0 to 1" })
    .min(0, "expected a quality from 0 to 1")
    .max(1, "expected a quality from 0 to 1")
    .default(DEFAULT_THRESHOLD)
    .describe("The least quality that is paid"),
  dataset: z
    .string()
    .min(1, "name a data set")
    .max(300)
    .optional()
    .describe('For admins: a Hugging Face data set to take the tasks from, such as "openai/gdpval"'),
  title: z
    .string()
    .trim()
    .max(120)
    .regex(/^\P{Cc}*$/u, "expected one line")
    .optional(),
  private: z.boolean().optional(),
});
export type EconomyRequest = z.input<typeof economyRequestSchema>;

/** A game plays a set of tasks. A coworker is handed them one by one. An import is only shown. */
const economyKindSchema = z.enum(["game", "coworker", "imported"]);
export type EconomyKind = z.infer<typeof economyKindSchema>;

const economyStatusSchema = z.enum(["running", "paused", "finished", "cancelled"]);
export type EconomyStatus = z.infer<typeof economyStatusSchema>;

export const walletStatusSchema = z.enum(["bankrupt", "struggling", "stable", "thriving"]);
export type WalletStatus = z.infer<typeof walletStatusSchema>;

export const COST_KINDS = ["tokens", "search", "ocr", "other"] as const;
export type CostKind = (typeof COST_KINDS)[number];
const lineKindSchema = z.enum(["income", ...COST_KINDS]);
export type LineKind = z.infer<typeof lineKindSchema>;

export const activitySchema = z.enum(["work", "learn"]);
export type Activity = z.infer<typeof activitySchema>;

/** Where a day stands. The first two are under way, and the rest say how it ended. */
export const dayStateSchema = z.enum([
  "playing",
  "judging",
  "paid",
  "unpaid",
  "undelivered",
  "learned",
  "idle",
  "bankrupt",
]);
export type DayState = z.infer<typeof dayStateSchema>;

const noteSchema = z.object({ topic: z.string(), knowledge: z.string() });
export type Note = z.infer<typeof noteSchema>;

const deliverySchema = z.object({
  summary: z.string(),
  files: z.array(storedFileSchema),
  /** Files that it named and that were not there, or were empty. */
  missing: z.array(z.string()),
});
export type Delivery = z.infer<typeof deliverySchema>;

const daySchema = z.object({
  day: z.int(),
  state: dayStateSchema,
  activity: activitySchema.nullable(),
  quality: z.number().nullable(),
  payUsd: z.number(),
  costUsd: z.number(),
  /** After the day's last line in the ledger. */
  balanceUsd: z.number(),
  /** Of the note that it wrote. */
  topic: z.string().nullable(),
});
export type EconomyDay = z.infer<typeof daySchema>;

const metricsSchema = z.object({
  survivalDays: z.int().describe("Days that it ended with money left"),
  finalBalance: z.number(),
  workIncome: z.number(),
  profitMargin: z.number().nullable().describe("(income − costs) ÷ costs"),
  workQuality: z.number().nullable().describe("The mean over its judged work"),
  tokenEfficiency: z.number().nullable().describe("Income per dollar of tokens"),
  activityMix: z.object({ work: z.number(), learn: z.number() }),
  completionRate: z.number().nullable().describe("Tasks handed in ÷ work days"),
  earningsPerHour: z.number().nullable(),
});
export type Metrics = z.infer<typeof metricsSchema>;

const agentSchema = z.object({
  seat: z.int(),
  model: z.string(),
  identity: z.string(),
  scripted: z.boolean(),
  status: walletStatusSchema,
  ...metricsSchema.shape,
  startingBalance: z.number(),
  totalCost: z.number(),
  costs: z.record(z.enum(COST_KINDS), z.number()),
  unexplained: z.number().describe("Money that is gone with no line for it. Only an import can have any"),
  /** Why it cannot go on until the economy is resumed. */
  stalled: z.string().nullable(),
  days: z.array(daySchema),
});
export type EconomyAgent = z.infer<typeof agentSchema>;

const taskSchema = z.object({
  position: z.int(),
  id: z.string(),
  title: z.string(),
  sector: z.string().nullable(),
  occupation: z.string().nullable(),
  valueUsd: z.number().nullable(),
  hours: z.number().nullable(),
  hourlyWageUsd: z.number().nullable(),
  /** The model that estimated the value, or `null` if it came with the task. */
  estimatedBy: z.string().nullable(),
});
export type EconomyTask = z.infer<typeof taskSchema>;

export const economySchema = z.object({
  id: z.string(),
  kind: economyKindSchema,
  title: z.string(),
  status: economyStatusSchema,
  /** Why it is paused, unless someone asked for that. */
  cause: z.string().nullable(),
  private: z.boolean(),
  days: z.int(),
  threshold: z.number(),
  /** The operator pays for the judge. No wallet does. */
  judge: z
    .object({
      model: z.string(),
      scripted: z.boolean(),
      competes: z.boolean(),
      costUsd: z.number().nullable(),
    })
    .nullable(),
  /** In the order given. */
  agents: z.array(agentSchema),
  /** The Nth is that of day N. */
  tasks: z.array(taskSchema),
  createdAt: z.iso.datetime(),
  mayChange: z.boolean(),
});
export type Economy = z.infer<typeof economySchema>;

export type EconomySummary = Pick<
  Economy,
  "id" | "kind" | "title" | "status" | "private" | "days" | "createdAt"
> & {
  /** Richest first. */
  agents: Pick<EconomyAgent, "seat" | "model" | "identity" | "scripted" | "finalBalance">[];
};

export const ledgerLineSchema = z.object({
  seq: z.int(),
  day: z.int().nullable(),
  kind: lineKindSchema,
  /** A model's id, a paid tool's name, or the id of the task that was paid for. */
  item: z.string(),
  amount: z.string().describe("US dollars, as an exact decimal. A negative cost is a refund"),
  balance: z.string().describe("US dollars after this line, as an exact decimal"),
  estimated: z.boolean().describe("The provider did not say how many tokens the call used"),
  usage: usageSchema.nullable(),
  at: z.iso.datetime(),
});
export type LedgerLine = z.infer<typeof ledgerLineSchema>;

const placeNumber = z.coerce.number<number | string>().int().min(1).max(1_000_000);

/** Names one agent's day. The numbers may be text, as they are in an address. */
export const dayPlaceSchema = z.object({ id: idSchema, seat: placeNumber, day: placeNumber });
export type DayPlace = z.input<typeof dayPlaceSchema>;

export const dayReportSchema = z.object({
  economy: economySchema.pick({
    id: true,
    title: true,
    status: true,
    days: true,
    threshold: true,
  }),
  agent: agentSchema.pick({ seat: true, model: true, identity: true, scripted: true }),
  judge: agentSchema.pick({ model: true, identity: true, scripted: true }).nullable(),
  /** How many days this agent has begun. */
  daysBegun: z.int(),
  day: daySchema,
  task: taskSchema.extend({
    prompt: z.string(),
    files: z.array(storedFileSchema),
    rubric: z.string().nullable(),
    /** What the four criteria mean in this occupation, as the judge wrote it. */
    standard: z.string().nullable(),
  }),
  reasoning: z.string().nullable(),
  note: noteSchema.nullable(),
  delivery: deliverySchema.nullable(),
  marks: z.array(markSchema).nullable(),
  outcome: outcomeSchema.nullable(),
  detail: z.string().nullable(),
  seconds: z.number().nullable(),
  stalled: z.string().nullable(),
  artifacts: z.array(storedFileSchema),
  skipped: z.array(skippedFileSchema),
  lines: z.array(ledgerLineSchema),
  removed: removedSchema,
});
export type DayReport = z.infer<typeof dayReportSchema>;

export const dayNoteSchema = noteSchema.extend({ seat: z.int(), day: z.int() });
export type DayNote = z.infer<typeof dayNoteSchema>;
