import type { Conduct } from "#lib/checks/trace.ts";
import type { ScoreWeights } from "#lib/contracts/grade.ts";
import type { Outcome, StoredFile } from "#lib/contracts/trial.ts";
import type { BlobStore } from "../blobs.ts";
import type { RubricJudge } from "../rubric/judge.ts";
import { ENTRIES, type Sandbox, type SandboxBackend } from "../sandbox/sandbox.ts";

/** What a trial left. All of it is stored, so grading can be repeated without the agent. */
export type Work = Conduct & { outcome: Outcome; artifacts: readonly StoredFile[] };

export type GradingHost = {
  backend: SandboxBackend;
  blobs: BlobStore;
  signal: AbortSignal;
  weights?: ScoreWeights;
  /** Runs the judge in a trial. It is called once at most. Without it, rubrics are left out, with a note. */
  judge?(judge: RubricJudge): Promise<void>;
};

/** A grading sandbox, with the copy of the workspace in place. */
export type Desk = Pick<GradingHost, "blobs" | "signal"> & { sandbox: Sandbox };

/** Where graders, their input and their output are kept, apart from the workspace. */
export const GRADING = `${ENTRIES}/grading`;

/** The work could not be graded, which says nothing of how good it is. */
export class GradingError extends Error {
  override readonly name = "GradingError";
}
