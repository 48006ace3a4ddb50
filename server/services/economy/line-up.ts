import type { ModelInfo } from "#lib/contracts/model.ts";
import { mayJudge } from "#lib/contracts/rules.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Player } from "#lib/judging/not-ranked.ts";
import { playerOf, resolveJudge } from "../battles/terms.ts";
import type { Context } from "../context.ts";
import { listModels } from "../models/list.ts";
import { resolveModel } from "../models/resolve.ts";

/** The models that `settleLineUp` takes in each part. */
export async function listCandidates(
  context: Context,
): Promise<{ players: ModelInfo[]; judges: ModelInfo[] }> {
  const models = await listModels(context);
  return {
    players: models.filter(({ price }) => price !== null),
    judges: models.filter(({ id }) => mayJudge(context.config, id)),
  };
}

/** Who plays and who judges, or `bad_input` saying why one of them cannot. */
export async function settleLineUp(
  context: Context,
  request: { models: readonly string[]; judge: string },
): Promise<{ players: Player[]; judge: Player }> {
  const models = await Promise.all(request.models.map((id) => resolveModel(context, id)));
  const unpriced = models.find(({ price }) => price === null);
  if (unpriced) {
    const fix = "Give it one on the set-up page or in melee.yaml.";
    throw new MeleeError(
      "bad_input",
      `"${unpriced.id}" has no price, so its wallet could not be debited. ${fix}`,
    );
  }
  return { players: models.map(playerOf), judge: playerOf(await resolveJudge(context, request.judge)) };
}
