import { z } from "zod";

export const outcomeSchema = z.enum([
  "finished",
  "timed_out",
  "out_of_steps",
  "out_of_budget",
  "context_overflow",
  "provider_error",
  "sandbox_error",
  "cancelled",
]);
export type Outcome = z.infer<typeof outcomeSchema>;

/** What counts. A fault of ours or of a provider never becomes a model's loss. */
export const OUTCOMES: Record<Outcome, { retried: boolean; counted: boolean; words: string }> = {
  finished: { retried: false, counted: true, words: "Finished" },
  timed_out: { retried: false, counted: true, words: "Timed out" },
  out_of_steps: { retried: false, counted: true, words: "Out of steps" },
  out_of_budget: { retried: false, counted: true, words: "Out of budget" },
  context_overflow: { retried: false, counted: true, words: "Context overflow" },
  provider_error: { retried: true, counted: false, words: "Provider error" },
  sandbox_error: { retried: true, counted: false, words: "Sandbox error" },
  cancelled: { retried: false, counted: false, words: "Cancelled" },
};

/** What trials are run for. */
export const runKindSchema = z.enum(["battle", "suite", "economy"]);
export type RunKind = z.infer<typeof runKindSchema>;

/** A battle's judge works in two trials: `planner` fixes the rubric, and `judge` goes on from there. */
export const trialRoleSchema = z.enum(["planner", "contestant", "judge"]);
export type TrialRole = z.infer<typeof trialRoleSchema>;

export const sandboxKindSchema = z.enum(["vm", "namespace", "docker", "kubernetes"]);
export type SandboxKind = z.infer<typeof sandboxKindSchema>;

export const trialLimitsSchema = z.object({
  timeoutSeconds: z.number(),
  steps: z.int(),
  budgetUsd: z.number(),
  /** Stands in for the budget when cost is unknown. */
  unpricedTokens: z.int(),
  /** Sent and received together. Absent, the arena had no limit when this was fixed. */
  trafficMb: z.number().optional(),
});
export type TrialLimits = z.infer<typeof trialLimitsSchema>;

/** A file whose bytes are in the blob store. */
export const storedFileSchema = z.object({
  path: z.string(),
  bytes: z.int(),
  sha256: z.string(),
  executable: z.boolean().optional(),
});
export type StoredFile = z.infer<typeof storedFileSchema>;

/** Something in a workspace that was not copied out, and why. */
export const skippedFileSchema = z.object({ path: z.string(), reason: z.string() });
export type SkippedFile = z.infer<typeof skippedFileSchema>;
