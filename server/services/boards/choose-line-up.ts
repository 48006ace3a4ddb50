import { createHmac, timingSafeEqual } from "node:crypto";
import { and, eq, isNull, not, sql } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import { trials } from "#db/schema/trial.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { plural } from "#lib/display/number.ts";
import { MeleeError } from "#lib/errors.ts";
import { isSameModel } from "#lib/judging/not-ranked.ts";
import { chooseLineUp as mostTelling } from "#lib/ranking/line-up.ts";
import { deriveKey } from "../../store/secret.ts";
import { playerOf } from "../battles/terms.ts";
import type { Context } from "../context.ts";
import { listModels } from "../models/list.ts";
import type { Runtime } from "../runtime.ts";
import { readFit } from "./get.ts";
import { selectionFor } from "./selection.ts";

/** Long enough to write a task in, and too short to collect line-ups for later. */
const TICKET_MS = 2 * 60 * 60 * 1000;
const MOST_PENDING = 50;

export type LineUpRequest = {
  size: number;
  /** Short of models, a line-up this small will do. By default, none smaller than `size`. */
  fewest?: number;
  judge?: string;
  /** The ids to choose from. By default, every available model. */
  among?: readonly string[];
};

/** The line-up whose battle would teach the board most, with a ticket that proves that Melee chose it. */
export async function chooseLineUp(
  context: Context,
  request: LineUpRequest,
): Promise<{ models: string[]; ticket: string }> {
  const selection = selectionFor(context, "performance", {});
  const [available, fit, pending] = await Promise.all([
    listModels(context),
    readFit(context, selection),
    pendingLineUps(context),
  ]);
  const ids = eligible(available, request);
  const { size, fewest = size } = request;
  if (ids.size < fewest) {
    throw new MeleeError(
      "bad_input",
      `A line-up of ${fewest} needs as many real models with a price, apart from the judge. This arena has ${plural(ids.size, "such model")}.`,
    );
  }
  const chosen = mostTelling(fit, {
    candidates: [...ids.keys()],
    size: Math.min(size, ids.size),
    pending,
    random: Math.random,
  });
  const models = chosen.flatMap((identity) => ids.get(identity) ?? []);
  return { models, ticket: ticketFor(context, models, Date.now() + TICKET_MS) };
}

/** Whether the ticket is a fresh one of this arena's, for these very models in any order. */
export function wasAssigned(runtime: Runtime, models: readonly string[], ticket: string): boolean {
  const expires = Number.parseInt(ticket, 10);
  if (!(expires > Date.now())) return false;
  const [given, expected] = [Buffer.from(ticket), Buffer.from(ticketFor(runtime, models, expires))];
  return given.length === expected.length && timingSafeEqual(given, expected);
}

function ticketFor({ secret }: Runtime, models: readonly string[], expires: number): string {
  const claim = JSON.stringify([expires, models.toSorted()]);
  return `${expires}.${createHmac("sha256", deriveKey(secret, "line-up")).update(claim).digest("base64url")}`;
}

/** An id for each identity that may play: its cheapest, where several providers serve it. */
function eligible(models: readonly ModelInfo[], { judge, among }: LineUpRequest): Map<string, string> {
  const listed = models.find(({ id }) => id === judge);
  const judging = listed ? playerOf(listed) : judge && { model: judge, identity: judge, scripted: false };
  const priced = models
    .filter((model) => !(judging && isSameModel(playerOf(model), judging)))
    .flatMap(({ id, identity, price, scripted }) =>
      price && !scripted && (among?.includes(id) ?? true)
        ? [{ id, identity, rate: price.input + price.output }]
        : [],
    );
  return new Map(priced.sort((a, b) => b.rate - a.rate).map(({ id, identity }) => [identity, id]));
}

async function pendingLineUps({ db }: Runtime): Promise<string[][]> {
  const rows = await db
    .select({ identities: sql<string[]>`json_agg(${trials.identity})` })
    .from(battles)
    .innerJoin(trials, and(eq(trials.runId, battles.id), eq(trials.role, "contestant")))
    .where(and(isNull(battles.endedAt), not(battles.private), not(battles.demo)))
    .groupBy(battles.id)
    .limit(MOST_PENDING);
  return rows.map(({ identities }) => identities);
}
