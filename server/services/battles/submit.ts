import { parseInput } from "#lib/contracts/parse.ts";
import { type Submission, submissionSchema, type Uploads } from "#lib/contracts/submission.ts";
import { completeRubric } from "#lib/submission/rubric.ts";
import { wasAssigned } from "../boards/choose-line-up.ts";
import { type Context, requireMember } from "../context.ts";
import { requireRoom } from "../storage/room.ts";
import { createBattle } from "./create.ts";
import { forecastCost } from "./estimate.ts";
import { type BattleView, getBattle } from "./get.ts";
import { settleTerms } from "./terms.ts";
import { type Stored, storeUploads } from "./uploads.ts";

/** `earlier` is what a rematch keeps. Only `draftRematch`, which checks who may read it, gives one. */
export type BattleOrder = Submission & Uploads & { earlier?: Stored & { id: string } };

export async function submitBattle(
  context: Context,
  input: BattleOrder,
  { queue }: { queue?: string } = {},
): Promise<BattleView> {
  const member = requireMember(context);
  const submission = parseInput(submissionSchema, input);
  const { task, models, ticket } = submission;
  const terms = await settleTerms(context, submission);
  await requireRoom(context);
  const stored = await storeUploads(context, input, input.earlier);
  const { total: estimate } = await forecastCost(context, terms, task.length);
  const assigned = ticket !== undefined && wasAssigned(context, models, ticket);

  const draft = {
    memberId: member.id,
    task,
    ...stored,
    setUp: submission.setUp || null,
    checks: submission.checks,
    ownRubric: completeRubric(submission.rubric),
    reference: submission.reference || null,
    rematchOf: input.earlier?.id,
    terms,
    estimate,
    private: submission.private,
    assigned,
    queue,
  };
  const id = await context.db.transaction((tx) => createBattle(context, tx, draft));
  return getBattle(context, { id });
}
