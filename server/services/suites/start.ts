import { and, eq } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { suiteRuns } from "#db/schema/suite.ts";
import { contestantId } from "#lib/contracts/harness.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { scenarioSelectionSchema } from "#lib/contracts/scenario.ts";
import { RUN_DEFAULTS, type RunRequest, runRequestSchema } from "#lib/contracts/suite-run.ts";
import { MeleeError } from "#lib/errors.ts";
import { fromUsd } from "#lib/pricing/money.ts";
import { lockMembersRuns } from "../../store/member-lock.ts";
import { playerOf } from "../battles/terms.ts";
import { type Context, requireMember } from "../context.ts";
import { requirePrices } from "../guard/spending.ts";
import { resolveContestant } from "../harnesses/resolve.ts";
import { resolveModel } from "../models/resolve.ts";
import { advanceRun } from "./advance.ts";
import { getRun, type RunView } from "./get.ts";
import { boardNameOf, findOfferedSuite, type SuitePlace } from "./locate.ts";
import { planRun } from "./plan.ts";
import { addMissingTrials, storeScenarios } from "./store-plan.ts";

/** A model with no price runs into no spending cap, so members' runs are bounded in size too. */
const MEMBERS_MOST = { trials: 10, parallel: 8, running: 3 };

/** A command names its own queue, and may run a suite that the site does not offer. */
export type Origin = { queue?: string; place?: SuitePlace };

export async function startRun(context: Context, input: RunRequest, origin: Origin = {}): Promise<RunView> {
  const viewer = requireMember(context);
  const request = parseInput(runRequestSchema, input);
  const place = origin.place ?? (await findOfferedSuite(context.env, context.config, request.suite));
  checkMembersRun(context, { ...request, holdout: place.holdout || request.holdout });

  const contestant = await resolveContestant(context, contestantId(request.harness, request.model));
  const grader = request.judge === undefined ? null : await resolveModel(context, request.judge);
  await requirePrices(context, grader ? [contestant, grader] : [contestant]);
  const judge = grader && playerOf(grader);
  const selection = scenarioSelectionSchema.parse(request);
  const plan = await planRun(context, place.folder, selection, { model: contestant.id, judge });
  const { scenarios, format, profile, problems } = plan;
  const holdout = place.holdout || plan.holdout || request.holdout === true;
  if (plan.holdout) checkMembersRun(context, { holdout });
  if (scenarios.every(({ skipped }) => skipped !== null)) {
    const reasons = [...new Set(scenarios.map(({ skipped }) => skipped))].join(" Or it is ");
    throw new MeleeError("bad_input", `No scenario of ${place.title} can run. Each is ${reasons}`);
  }

  const { trials = RUN_DEFAULTS.trials, parallel = RUN_DEFAULTS.parallel, timeoutMultiplier = 1 } = request;
  const draft = {
    ...{ format, profile, problems, selection },
    ...playerOf(contestant),
    ...{ judge, holdout, trials, parallel, timeoutMultiplier },
    memberId: viewer.id,
    suite: await boardNameOf(context.env, context.config, { ...plan, folder: place.folder }),
    folder: place.folder,
    scripted: contestant.scripted || judge?.scripted === true,
    weights: request.weights,
    budget: request.budgetUsd === undefined ? null : fromUsd(request.budgetUsd),
    allowed: parallel,
    queue: origin.queue,
  };
  const id = await context.db.transaction(async (tx) => {
    await checkRoomForRun(context, tx);
    const [run] = await tx.insert(suiteRuns).values(draft).returning();
    if (!run) throw new Error("The run was not stored.");
    // Earlier runs hold the same prompts.
    if (plan.holdout) await tx.update(suiteRuns).set({ holdout }).where(eq(suiteRuns.suite, run.suite));
    await storeScenarios(tx, run, scenarios);
    await addMissingTrials(tx, run);
    await advanceRun(tx, context.queue, run);
    return run.id;
  });
  return getRun(context, { id });
}

/** A member's run goes on a public board, so it is made on the standard terms. */
export function checkMembersRun(context: Context, request: Partial<RunRequest>): void {
  const viewer = requireMember(context);
  if (viewer.role === "admin" || viewer.id === null) return;
  if (request.holdout) throw new MeleeError("forbidden", "Only an admin can run a holdout.");
  if (request.weights || request.timeoutMultiplier !== undefined || request.status) {
    throw new MeleeError("forbidden", "Only an admin can set weights, timeoutMultiplier or status.");
  }
  for (const field of ["trials", "parallel"] as const) {
    if ((request[field] ?? 0) <= MEMBERS_MOST[field]) continue;
    throw new MeleeError("bad_input", `${field}: a member can ask for ${MEMBERS_MOST[field]} at most.`);
  }
}

/** Refuses one more running run to a member who has their share, in the transaction that would start it. */
export async function checkRoomForRun(context: Context, tx: Transaction): Promise<void> {
  const viewer = requireMember(context);
  if (viewer.role === "admin" || viewer.id === null) return;
  await lockMembersRuns(tx, viewer.id);
  const running = and(eq(suiteRuns.memberId, viewer.id), eq(suiteRuns.status, "running"));
  if ((await tx.$count(suiteRuns, running)) >= MEMBERS_MOST.running) {
    throw new MeleeError(
      "cap_reached",
      `You have ${MEMBERS_MOST.running} runs going. Wait for one, or cancel it.`,
    );
  }
}
