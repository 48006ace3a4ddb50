import { z } from "zod";
import { entrySchema, LABELS } from "./battle.ts";
import { type Ranking, rankingSchema } from "./board.ts";
import { standingsSchema } from "./standings.ts";
import { skippedFileSchema, storedFileSchema } from "./trial.ts";

const ballotEntrySchema = z.object({
  number: z.int().describe("From 1, dealt anew for each member. It says nothing of the judge's labels."),
  finished: z.boolean(),
  answer: z.string(),
  files: z.array(storedFileSchema).describe("Its workspace, with names masked in paths and in text"),
  skipped: z.array(skippedFileSchema),
});
export type BallotEntry = z.infer<typeof ballotEntrySchema>;

/** Why a member cannot vote on a battle. */
export const CLOSED_BECAUSE = {
  waiting: "This battle has no verdict yet. Voting opens when it has one.",
  voted: "You have voted on this battle. Each member has one vote.",
  seen: "You have opened this battle and seen who wrote what, so your vote would not be blind.",
  void: "This battle ended with no verdict, or with fewer than two entries to rank.",
  removed: "This battle's files were removed under this arena's retention limits, so it cannot be voted on.",
} as const;

const ballotStateSchema = z.enum(["open", "waiting", "voted", "seen", "void", "removed"]);
export type BallotState = z.infer<typeof ballotStateSchema>;

/** A battle as a voter may know it. There is no field here for a model, a label, a cost, a time or a verdict. */
export const ballotSchema = z.object({
  id: z.string(),
  state: ballotStateSchema,
  task: z.string(),
  files: z.array(storedFileSchema).describe("Those attached to the task"),
  demo: z.boolean(),
  scripted: z.boolean().describe("Whether any entry is scripted"),
  counts: z.boolean().describe("Whether the battle is on the public boards, or on the demo's"),
  entries: z.array(ballotEntrySchema).describe("Empty unless the ballot is open"),
});
export type Ballot = z.infer<typeof ballotSchema>;

export const voteSchema = z.object({
  ranking: z
    .array(z.array(z.int()).min(1).max(LABELS.length))
    .min(1)
    .max(LABELS.length)
    .describe("The ballot's numbers, best first; an inner list is a tie: [[2], [1, 3]]"),
});
export type Vote = z.infer<typeof voteSchema>;

export const castVoteSchema = z.object({
  ranking: rankingSchema.describe("The vote, in the models' names"),
  entries: z.array(
    entrySchema
      .pick({ label: true, model: true, identity: true, scripted: true })
      .extend({ number: z.int() }),
  ),
});
export type CastVote = z.infer<typeof castVoteSchema>;

export const openBallotSchema = z.object({
  id: z.string(),
  title: z.string(),
  categories: z.array(z.string()),
  entries: z.int(),
  demo: z.boolean(),
});
export type OpenBallot = z.infer<typeof openBallotSchema>;

/** A battle's votes, in identities. */
export type BattleVotes = { count: number; consensus: Ranking | null; own: Ranking | null };

export const votesQuerySchema = z.object({
  source: z.enum(["arena", "demo"]).default("arena").describe("This arena's battles, or the demo's"),
  category: z
    .string()
    .max(200)
    .regex(/^\P{Cc}*$/u, "expected no control characters")
    .optional()
    .describe("Only battles in this category"),
});
export type VotesQuery = z.infer<typeof votesQuerySchema>;

export const votesBoardSchema = standingsSchema
  .pick({ source: true, battles: true, models: true, intervals: true })
  .extend({ kind: z.literal("votes"), votes: z.int() });
export type VotesBoard = z.infer<typeof votesBoardSchema>;
