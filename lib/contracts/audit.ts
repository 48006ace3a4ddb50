import { z } from "zod";

export const AUDIT_TOPICS = ["battles", "rules", "models", "members", "runs"] as const;
type AuditTopic = (typeof AUDIT_TOPICS)[number];

/** Everything that only an admin can do. The words go between the admin's name and the subject. */
export const AUDITED = {
  "battle.hidden": { topic: "battles", words: "hid the battle" },
  "battle.excluded": { topic: "battles", words: "excluded the battle" },
  "battle.restored": { topic: "battles", words: "restored the battle" },
  "battle.cleared": { topic: "battles", words: "dismissed the reports on the battle" },
  "battle.deleted": { topic: "battles", words: "deleted the battle" },
  "battle.cancelled": { topic: "battles", words: "cancelled the battle" },
  "battle.reopened": { topic: "battles", words: "asked for a new judging of the battle" },
  "rules.changed": { topic: "rules", words: "changed" },
  "provider.saved": { topic: "models", words: "saved the provider" },
  "provider.removed": { topic: "models", words: "removed the provider" },
  "model.saved": { topic: "models", words: "saved the settings of" },
  "model.forgotten": { topic: "models", words: "removed the settings of" },
  "member.role": { topic: "members", words: "changed the role of" },
  "member.invited": { topic: "members", words: "invited" },
  "member.link": { topic: "members", words: "made a password link for" },
  "member.suspended": { topic: "members", words: "suspended" },
  "member.reinstated": { topic: "members", words: "lifted the suspension of" },
  "token.created": { topic: "members", words: "made an API token for" },
  "token.revoked": { topic: "members", words: "revoked an API token of" },
  "run.cancelled": { topic: "runs", words: "cancelled" },
  "run.paused": { topic: "runs", words: "paused" },
  "run.resumed": { topic: "runs", words: "resumed" },
  "seeding.started": { topic: "runs", words: "started" },
  "judge.checked": { topic: "runs", words: "started a check of the judge" },
  "source.imported": { topic: "runs", words: "imported orderings as" },
  "reported.imported": { topic: "runs", words: "imported" },
  "reported.removed": { topic: "runs", words: "removed the reported scores from" },
} as const satisfies Record<string, { topic: AuditTopic; words: string }>;
export type AuditedAction = keyof typeof AUDITED;

export const auditQuerySchema = z.object({
  topic: z.enum(AUDIT_TOPICS).optional().catch(undefined),
  before: z.coerce.number().pipe(z.int32().positive()).optional().catch(undefined),
});
export type AuditQuery = z.infer<typeof auditQuerySchema>;

export type AuditEntry = {
  id: number;
  at: string;
  /** The admin's email, or `null` for the operator at the command line. */
  actor: string | null;
  action: AuditedAction;
  subject: string;
  /** The reason given, or what changed. */
  detail: string | null;
  /** The battle that it was done to, while that still has a page. */
  battleId: string | null;
};
