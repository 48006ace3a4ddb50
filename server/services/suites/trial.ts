import { eq } from "drizzle-orm";
import { suiteTrials } from "#db/schema/suite.ts";
import { trials, type Work } from "#db/schema/trial.ts";
import { removedFrom, requireKept } from "#lib/contracts/retention.ts";
import type { TrialPage } from "#lib/contracts/suite-run.ts";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import { readScenario } from "../../store/suite-runs.ts";
import type { Context } from "../context.ts";
import { imageIn, type OpenImage } from "../trials/image.ts";
import { type RawRequest, rawRequestIn } from "../trials/raw-request.ts";
import type { StoredWorkspace } from "../workspaces/workspace.ts";
import { withoutDetail } from "./get.ts";
import { readSuiteTrials } from "./read-run.ts";
import { type FoundTrial, mayLookInside, openTrial, visibleTrial } from "./visible.ts";

type Address = { id: string };

/** A trial with its checks and its work or, of a holdout, its score alone. */
export async function getTrial(context: Context, { id }: Address): Promise<TrialPage> {
  const found = await visibleTrial(context, id);
  const { run, go } = found;
  const { name, dimension, difficulty, prompt, files } = await readScenario(
    context.db,
    run.id,
    go.scenarioId,
  );
  const siblings = await readSuiteTrials(context.db, run, {
    which: eq(suiteTrials.scenarioId, go.scenarioId),
  });
  const trial = siblings.find((sibling) => sibling.trial.id === go.id)?.trial;
  if (!trial) throw new Error(`Trial ${id} is not among its scenario's.`);

  const { suite, model, identity, scripted, status } = run;
  const heading = {
    run: { id: run.id, suite, model, identity, scripted, status, judge: run.judge?.model ?? null },
    scenario: { id: go.scenarioId, name, dimension, difficulty },
    siblings: siblings.map((sibling) => withoutDetail(sibling.trial)),
    removed: removedFrom(go),
  };
  if (!mayLookInside(context, run)) return { ...withoutDetail(trial), ...heading, work: null };

  const copiedOut = trial.outcome !== null && OUTCOMES[trial.outcome].counted;
  const { answer = null, artifacts = [], skipped = [] } = (await workOf(context, found)) ?? {};
  return {
    ...trial,
    ...heading,
    grade: go.grade,
    work: { prompt, files, answer, copiedOut, artifacts, skipped },
  };
}

async function workOf({ db }: Context, { go: { agentId } }: FoundTrial): Promise<Work | null> {
  const [agent] = agentId
    ? await db.select({ work: trials.work }).from(trials).where(eq(trials.id, agentId))
    : [];
  return agent?.work ?? null;
}

/** The workspace as the agent left it. */
export async function openTrialWorkspace(context: Context, { id }: Address): Promise<StoredWorkspace> {
  const found = await openTrial(context, id);
  requireKept(found.go, ["files"], "This trial has no files to show.");
  const { agentId, scenarioId, number } = found.go;
  const files = (await workOf(context, found))?.artifacts ?? [];
  return { name: `${scenarioId}-${number}`, files, holder: agentId ? { kind: "trial", id: agentId } : null };
}

/** The workspace as the agent found it. A scenario's answers and graders are on no route. */
export async function openSeed(context: Context, { id }: Address): Promise<StoredWorkspace> {
  const { run, go } = await openTrial(context, id);
  const { files } = await readScenario(context.db, run.id, go.scenarioId);
  return { name: `${go.scenarioId}-seed`, files, holder: null };
}

export async function openTrialImage(
  context: Context,
  { id, sha256 }: Address & { sha256: string },
): Promise<OpenImage> {
  requireKept((await openTrial(context, id)).go, ["conversations"], "This trial has no images to show.");
  return imageIn(context, id, sha256);
}

export async function getTrialRequest(
  context: Context,
  { id, seq }: Address & { seq: number },
): Promise<RawRequest> {
  const { run, go } = await openTrial(context, id);
  requireKept(go, ["conversations"], "This trial has no requests to show.");
  return rawRequestIn(context, { id, private: run.holdout }, seq);
}
