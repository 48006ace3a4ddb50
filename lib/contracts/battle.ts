import { z } from "zod";
import { rankingSchema } from "./board.ts";
import { checkResultSchema, checkSchema, commandRunSchema } from "./check.ts";
import { modelSettingsSchema, usageSchema } from "./model.ts";
import { moderationSchema } from "./moderation.ts";
import { removedSchema } from "./retention.ts";
import { secondLookSchema } from "./second-look.ts";
import {
  outcomeSchema,
  sandboxKindSchema,
  skippedFileSchema,
  storedFileSchema,
  trialLimitsSchema,
} from "./trial.ts";
import { rubricSchema, verdictSchema } from "./verdict.ts";
import { repositorySchema, skillSchema } from "./workspace.ts";

export const LABELS = ["A", "B", "C", "D", "E"] as const;

export const battleStatusSchema = z.enum(["queued", "running", "judging", "judged", "failed", "cancelled"]);
export type BattleStatus = z.infer<typeof battleStatusSchema>;

export function hasEnded(status: BattleStatus): boolean {
  return status === "judged" || status === "failed" || status === "cancelled";
}

/** Whether any agent is running or waiting to. A second look can run in a battle that has ended. */
export function isAtWork({ status, secondLook }: Pick<Battle, "status" | "secondLook">): boolean {
  return !hasEnded(status) || secondLook?.status === "running";
}

/** Why a judged battle stays off the boards. The first that holds is the one recorded. */
export const NOT_RANKED = {
  private: "It is private, so it feeds only its owner's own boards.",
  too_few_entries: "Fewer than two entries count.",
  self_judged: "The judge is also a contestant.",
  scripted: "A player is scripted, not a real model.",
  tight_limits: "Its time or budget was below this arena's defaults.",
  steered:
    "The task names a winner or asks entries who they are, or the judge did not pass its reference answer.",
  repeat: "The same member already ran this task with this line-up.",
  excluded: "It was excluded by an admin, or is past its member's quota.",
} as const;
export type NotRankedReason = keyof typeof NOT_RANKED;

export const notRankedSchema = z.enum(Object.keys(NOT_RANKED) as [NotRankedReason, ...NotRankedReason[]]);

export const entrySchema = z.object({
  model: z.string(),
  /** Its row on the boards. */
  identity: z.string(),
  scripted: z.boolean(),
  label: z.string(),
  status: z.enum(["waiting", "running", "ended"]),
  outcome: outcomeSchema.nullable(),
  /** The cause of an outcome other than `finished`, for people. */
  detail: z.string().nullable(),
  attempts: z.int(),
  sandbox: sandboxKindSchema.nullable(),
  settings: modelSettingsSchema.nullable(),
  /** After a second look it is the mean of two, and may end in a half. */
  quality: z.number().nullable(),
  costUsd: z.number().nullable(),
  seconds: z.number().nullable(),
  steps: z.int().nullable(),
  answer: z.string().nullable(),
  usage: usageSchema.nullable(),
  /** The whole workspace as the entry left it, attached files included. */
  artifacts: z.array(storedFileSchema),
  skipped: z.array(skippedFileSchema),
  /** How the battle's set-up command ended in this entry's sandbox. */
  setUp: commandRunSchema.nullable(),
  checks: z.array(checkResultSchema),
});
export type Entry = z.infer<typeof entrySchema>;

export const battleSchema = z.object({
  id: z.string(),
  status: battleStatusSchema,
  /** Why it failed, or what it is waiting for. */
  cause: z.string().nullable(),
  task: z.string(),
  files: z.array(storedFileSchema),
  repository: repositorySchema.nullable(),
  setUp: z.string().nullable(),
  skills: z.array(skillSchema),
  checks: z.array(checkSchema),
  hasReference: z.boolean(),
  /** Only its owner and admins are given it. */
  reference: z.string().nullable(),
  rematchOf: z.string().nullable(),
  categories: z.array(z.string()),
  tags: z.array(z.string()),
  private: z.boolean(),
  demo: z.boolean(),
  limits: trialLimitsSchema,
  sandbox: z.object({ kind: sandboxKindSchema, image: z.string() }).nullable(),
  judge: z.object({
    model: z.string(),
    identity: z.string(),
    scripted: z.boolean(),
    costUsd: z.number().nullable(),
    usage: usageSchema.nullable(),
  }),
  entries: z.array(entrySchema),
  rubric: rubricSchema.nullable(),
  rubricBy: z.enum(["judge", "orchestrator", "member"]).nullable(),
  /** In labels, as the judge gave it. */
  verdict: verdictSchema.nullable(),
  /** Once it has a verdict too, the orderings and the qualities are the two merged. */
  secondLook: secondLookSchema.nullable(),
  performance: rankingSchema.nullable(),
  costEffectiveness: rankingSchema.nullable(),
  ranked: z.boolean(),
  notRankedBecause: notRankedSchema.nullable(),
  /** Set while an admin has it hidden or excluded. */
  moderation: moderationSchema.nullable(),
  /** The case of `melee judge-check` that it plays, whose entries were written in advance. */
  checkCase: z.string().nullable(),
  removed: removedSchema,
  createdAt: z.iso.datetime(),
  endedAt: z.iso.datetime().nullable(),
});
export type Battle = z.infer<typeof battleSchema>;

/** What the viewer may do with a battle. */
export type BattlePermissions = {
  cancel: boolean;
  judgeAgain: boolean;
  secondLook: boolean;
  moderate: boolean;
  delete: boolean;
  /** A visitor may too, once they have signed in. */
  report: boolean;
};

/** A row of the list of battles. */
export type BattleSummary = Pick<
  Battle,
  "id" | "status" | "categories" | "private" | "demo" | "performance" | "notRankedBecause" | "createdAt"
> & {
  /** The start of the task. */
  title: string;
  judge: string;
  models: string[];
  /** Parallel to `models`. */
  identities: string[];
  scripted: boolean;
  /** Entries and judge together. */
  costUsd: number | null;
};

/** How many battles a member has submitted with a model, and how many of them may count. */
export type QuotaShare = { model: string; used: number; allowed: number };

export type BattleEstimate = {
  /** `null` for a model with no price. */
  entries: { model: string; costUsd: number | null }[];
  judgeUsd: number | null;
  /** The sum of what is known. */
  totalUsd: number;
  /** The most that the battle can cost under its limits. */
  mostUsd: number;
  /** Why it would stay off the boards, as far as is known before it runs. */
  notRankedBecause: NotRankedReason | null;
  /** For each model, or `null` if the battle would be under no quota. */
  quota: QuotaShare[] | null;
};
