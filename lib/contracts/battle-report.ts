import { z } from "zod";
import { moderationSchema } from "./moderation.ts";

export const MOST_NOTE_CHARACTERS = 1000;

export const REPORT_REASONS = {
  harmful: {
    label: "Harmful or illegal",
    hint: "The task or the work attacks, defrauds or endangers someone.",
  },
  personal: { label: "Private data", hint: "It shows someone's personal details, keys or passwords." },
  rigged: { label: "Rigged", hint: "The task is built to make one model win or lose." },
  spam: { label: "Spam", hint: "It advertises, or is no task at all." },
  other: { label: "Something else", hint: "Say what in the note." },
} as const;
export type ReportReason = keyof typeof REPORT_REASONS;

const reportReasonSchema = z.enum(Object.keys(REPORT_REASONS) as [ReportReason, ...ReportReason[]]);

export const reportSchema = z
  .object({
    reason: reportReasonSchema,
    note: z
      .string()
      .trim()
      .max(MOST_NOTE_CHARACTERS, `expected at most ${MOST_NOTE_CHARACTERS} characters`)
      .regex(/^[^\p{Cc}\p{Surrogate}]*$/u, "expected one line of text")
      .default(""),
  })
  .refine(({ reason, note }) => reason !== "other" || note !== "", {
    path: ["note"],
    error: "expected a note that says what is wrong",
  });
export type Report = z.input<typeof reportSchema>;

/** A battle with reports that no admin has dealt with. */
const reportedBattleSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** `null` for a battle of the command line. */
  owner: z
    .object({ id: z.string(), email: z.string(), admin: z.boolean(), suspended: z.boolean() })
    .nullable(),
  moderation: moderationSchema.nullable(),
  /** How many are open. `reports` has the earliest of them. */
  count: z.int(),
  reports: z.array(
    z.object({
      reason: reportReasonSchema,
      note: z.string(),
      reporter: z.string().nullable().describe("An email. `null` where the battle is the viewer's own"),
      at: z.iso.datetime(),
    }),
  ),
});
export type ReportedBattle = z.infer<typeof reportedBattleSchema>;

export const reportQueueSchema = z.object({ battles: z.array(reportedBattleSchema), total: z.int() });
export type ReportQueue = z.infer<typeof reportQueueSchema>;
