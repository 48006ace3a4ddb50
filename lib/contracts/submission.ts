import { z } from "zod";
import { CHECK_LIMITS, checkSchema, commandSchema } from "./check.ts";
import type { Repository } from "./workspace.ts";

export const SUBMISSION_LIMITS = {
  taskCharacters: 100_000,
  attachedBytes: 100 * 1024 * 1024,
  /** The attachments in base64, and room for the task, the paths and line breaks. */
  bodyBytes: 145 * 1024 * 1024,
  attachedFiles: 2_000,
  /** Below the 5,000 that are copied out of a workspace, which leaves an entry room for its own. */
  repositoryFiles: 4_000,
  skills: 20,
  criteria: 16,
  referenceCharacters: 50_000,
  fewestModels: 2,
  mostModels: 5,
  timeoutSeconds: 6 * 60 * 60,
} as const;

const { taskCharacters, fewestModels, mostModels } = SUBMISSION_LIMITS;

export const taskSchema = z
  .string({ error: "expected the task, as text" })
  .refine((task) => task.trim() !== "", "the task is empty; describe what the agents should do")
  .refine(
    (task) =>
      task.length <= taskCharacters || [...task.slice(0, 2 * taskCharacters + 1)].length <= taskCharacters,
    "the task is over 100,000 characters; attach the long parts as files",
  )
  .refine((task) => !task.includes("\0"), "the task holds a NUL character; attach binary data as a file")
  .meta({ maxLength: taskCharacters });

export const lineUpSchema = z
  .array(z.string().max(300), { error: "expected a list of models" })
  .superRefine((models, context) => {
    if (models.length < fewestModels || models.length > mostModels) {
      context.addIssue(`a battle needs ${fewestModels} to ${mostModels} models, not ${models.length}`);
      return;
    }
    const repeated = models.find((model, index) => models.indexOf(model) !== index);
    if (repeated !== undefined) context.addIssue(`"${repeated}" is repeated; pick each model once`);
  })
  .meta({ minItems: fewestModels, maxItems: mostModels });

const ownCriterionSchema = z.object({
  id: z.string().min(1).max(64).optional(),
  criterion: z
    .string({ error: "expected the criterion, as text" })
    .trim()
    .min(1, "a criterion is empty")
    .max(1000, "a criterion is over 1,000 characters"),
  weight: z.number({ error: "a weight must be a number" }).positive("a weight must be above 0").optional(),
});

export const ownRubricSchema = z
  .array(ownCriterionSchema, { error: "expected a list of criteria" })
  .max(SUBMISSION_LIMITS.criteria, `a rubric can have ${SUBMISSION_LIMITS.criteria} criteria at most`);
export type OwnRubric = z.infer<typeof ownRubricSchema>;

const referenceSchema = z
  .string({ error: "expected the reference answer, as text" })
  .trim()
  .max(SUBMISSION_LIMITS.referenceCharacters, "the reference answer is over 50,000 characters")
  .refine((reference) => !reference.includes("\0"), "the reference answer holds a NUL character");

/** A submission apart from its files, whose bytes each front door receives in its own way. */
export const submissionSchema = z.object({
  task: taskSchema,
  models: lineUpSchema,
  judge: z.string({ error: "expected the judge's model" }).min(1, "pick a judge").max(300),
  private: z.boolean().optional(),
  timeoutSeconds: z.number().positive().max(SUBMISSION_LIMITS.timeoutSeconds).optional(),
  budgetUsd: z.number().positive().max(1_000_000).optional(),
  setUp: commandSchema.optional().describe("Run in each entry's workspace before its clock starts"),
  rubric: ownRubricSchema.optional().describe("Takes the place of the judge's own"),
  reference: referenceSchema.optional().describe("A right answer, which no contestant sees"),
  checks: z
    .array(checkSchema)
    .max(CHECK_LIMITS.checks, `a battle can have ${CHECK_LIMITS.checks} checks at most`)
    .optional()
    .describe("Run on each entry's work, and given to the judge as facts"),
  ticket: z
    .string()
    .max(500)
    .optional()
    .describe("Comes with a line-up that Melee chose, and proves that it did"),
});
export type Submission = z.infer<typeof submissionSchema>;

/** What is not given is as it was in the earlier battle. An empty text or list removes it. */
export const rematchSchema = submissionSchema.partial().extend({
  keepFiles: z
    .boolean()
    .optional()
    .describe("True unless a repository is sent. Files that are sent are added"),
  keepSkills: z.boolean().optional().describe("True unless given. Skills that are sent are added"),
});
export type Rematch = z.infer<typeof rematchSchema>;

export type Attachment = { path: string; content: Uint8Array; executable?: boolean };

export type RepositoryUpload = Repository & { files: Attachment[] };

/** The bytes that come with a submission. */
export type Uploads = {
  files?: readonly Attachment[];
  repository?: RepositoryUpload;
  /** The files of every skill, each path starting with its skill's folder. */
  skills?: readonly Attachment[];
};
