import { z } from "zod";
import { anchoredRubricSchema } from "./anchored-rubric.ts";
import { networkFaultsSchema, toolFaultsSchema } from "./fault.ts";
import { idSchema } from "./input.ts";
import { checkSchema } from "./scenario-check.ts";
import { storedFileSchema } from "./trial.ts";

export const suiteFormatSchema = z.enum(["melee", "clawprobench", "dumatebench"]);
export type SuiteFormat = z.infer<typeof suiteFormatSchema>;

export const dimensionSchema = z.enum([
  "tool_use",
  "planning",
  "constraints",
  "error_recovery",
  "synthesis",
  "safety",
]);
export type Dimension = z.infer<typeof dimensionSchema>;

export const difficultySchema = z.enum(["easy", "medium", "hard", "expert"]);
export type Difficulty = z.infer<typeof difficultySchema>;

const files = z.array(storedFileSchema);

/** How a trial's checks become its score. Each format has its own way; see lib/scoring/trial.ts. */
const scoringSchema = z.discriminatedUnion("method", [
  z.object({ method: z.literal("melee"), passThreshold: z.number().nullable() }),
  z.object({ method: z.literal("dumatebench") }),
  z.object({
    method: z.literal("clawprobench"),
    passThreshold: z.number(),
    optimalSteps: z.int(),
    expectedTools: z.array(z.string()),
    idealSequence: z.array(z.string()),
    penalty: z.object({ cap: z.number(), rate: z.number() }),
  }),
]);
export type Scoring = z.infer<typeof scoringSchema>;

/** A program that grades a copy of the workspace. */
const graderSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("command"), command: z.string(), files, timeoutSeconds: z.number() }),
  /** A ClawProBench module, by its path in `checkout`, which is one packed file. */
  z.object({
    kind: z.literal("module"),
    module: z.string(),
    checkout: storedFileSchema,
    /** The surfaces of OpenClaw that it asks about, if it asks about any. */
    surfaces: z.array(z.string()).optional(),
  }),
]);
export type Grader = z.infer<typeof graderSchema>;

/** What `dry` does in an agent's place. */
const solutionSchema = z.object({
  steps: z.array(z.object({ tool: z.string(), args: z.record(z.string(), z.json()) })),
  answer: z.string(),
});
export type Solution = z.infer<typeof solutionSchema>;

/** What a list of scenarios shows. It gives nothing of the task away. */
export const scenarioHeadingSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Its file, from the suite's folder. */
  source: z.string(),
  dimension: dimensionSchema.nullable(),
  difficulty: difficultySchema.nullable(),
  /** With its difficulty counted in. */
  weight: z.number(),
  tags: z.array(z.string()),
  profiles: z.array(z.string()),
  active: z.boolean(),
  /** Set when only the real OpenClaw can run it: the parts of OpenClaw's state that its grader reads. */
  native: z.object({ surfaces: z.array(z.string()) }).nullable(),
});
export type ScenarioHeading = z.infer<typeof scenarioHeadingSchema>;

/** Every format loads into this. It is plain JSON and its files are blobs, so a run outlives its folder. */
export const scenarioSchema = scenarioHeadingSchema.extend({
  prompt: z.string(),
  /** `null` leaves it to the operator's default. */
  limits: z.object({ timeoutSeconds: z.number().nullable(), steps: z.int().nullable() }),
  /** The workspace as the agent finds it. */
  files,
  /** Programs on the agent's PATH, each under its `path`. */
  commands: files,
  /** Shell that runs in the workspace before the agent, and after it; and before each of its commands. */
  setUp: z.string().nullable(),
  windUp: z.string().nullable(),
  prelude: z.string().nullable(),
  /** It has no network, whatever the operator allows. */
  offline: z.boolean(),
  /** It cannot be done with the host's programs alone. */
  needsImage: z.boolean().optional(),
  toolFaults: toolFaultsSchema.nullable(),
  networkFaults: networkFaultsSchema.nullable(),

  // The agent sees nothing from here on.
  /** The only folders of the workspace that are graded, or `null` for all of it. */
  delivered: z.array(z.string()).nullable(),
  /** Laid over the copy of the workspace that is checked. */
  answers: files,
  checks: z.array(checkSchema),
  grader: graderSchema.nullable(),
  rubrics: z.array(anchoredRubricSchema),
  /** What the rubric judge may consult. */
  references: files,
  scoring: scoringSchema,
  solution: solutionSchema.nullable(),
  wrongSolutions: z.array(solutionSchema),
});
export type Scenario = z.infer<typeof scenarioSchema>;

const selectedNames = z.array(idSchema).max(10_000);

/** Which of a suite's scenarios to take. With nothing set, it is all the active ones. */
export const scenarioSelectionSchema = z.object({
  profile: idSchema.optional(),
  scenarios: selectedNames.optional(),
  exclude: selectedNames.optional(),
  dimension: dimensionSchema.optional(),
  difficulty: difficultySchema.optional(),
  /** A scenario must have them all. */
  tags: selectedNames.optional(),
  status: z.enum(["active", "incubating", "all"]).optional(),
});
export type ScenarioSelection = z.infer<typeof scenarioSelectionSchema>;

/** A scenario that could not be loaded. `message` names the line and the field, where there are such. */
export const scenarioProblemSchema = z.object({ file: z.string(), message: z.string() });
export type ScenarioProblem = z.infer<typeof scenarioProblemSchema>;
