import { isUnfiltered } from "#lib/boards/selection.ts";
import { Tally } from "#lib/boards/tally.ts";
import type { BoardKind } from "#lib/contracts/board.ts";
import type { BoardQuery, BothBoards, Selection, Standings } from "#lib/contracts/standings.ts";
import type { Fit } from "#lib/ranking/board.ts";
import { readFitted, readStandings } from "../../store/boards.ts";
import { findSource } from "../../store/orderings.ts";
import type { Context } from "../context.ts";
import { takeTurn } from "../rate-limit.ts";
import type { Runtime } from "../runtime.ts";
import { fitOf, freshBoard, SMALL_BOARD } from "./refit.ts";
import { requireOwnSource, selectionFor } from "./selection.ts";

export const NO_FIT: Fit = { board: { battles: 0, models: [] }, resamples: 0, gapVariances: [] };

/**
 * `current` holds every verdict stored before the call. `prompt` is for pages, which update themselves:
 * a large board then comes as it was last fitted, while the new fit runs, and so does any that cannot be refitted now.
 */
export type Freshness = "current" | "prompt";

export async function getBoard(
  context: Context,
  kind: BoardKind,
  query: BoardQuery,
  freshness: Freshness = "current",
): Promise<Standings> {
  const selection = selectionFor(context, kind, query);
  const { source, standings } = (await readStandings(context.db, selection)) ?? {};
  if (!source) {
    requireOwnSource(selection);
    return new Tally(selection).standingsAt(0)(NO_FIT);
  }
  if (standings && standings.revision >= source.revision) return standings;

  // Filters can be invented without end, whereas a stored board is refitted at most once for each verdict.
  if (!standings && !isUnfiltered(selection)) await takeTurn(context, "fit");
  const refit = freshBoard(context, source, selection);
  if (freshness === "current" || !standings) return (await refit).standings;
  const latest = refit.then(
    (board) => board.standings,
    (error: unknown) => {
      context.log.warn({ err: error }, "A board could not be refitted.");
      return standings;
    },
  );
  return standings.battles <= SMALL_BOARD ? latest : standings;
}

export async function getBothBoards(
  context: Context,
  query: BoardQuery,
  freshness: Freshness,
): Promise<BothBoards> {
  const [performance, costEffectiveness] = await Promise.all([
    getBoard(context, "performance", query, freshness),
    getBoard(context, "cost-effectiveness", query, freshness),
  ]);
  return { performance, costEffectiveness };
}

/** A board with the doubt about each gap between two models. `prompt` is for after `getBoard`, which starts the refit. */
export async function readFit(
  runtime: Runtime,
  selection: Selection,
  freshness: Freshness = "current",
): Promise<Fit> {
  const source = await findSource(runtime.db, selection.source);
  if (!source) return NO_FIT;
  const stored = freshness === "prompt" ? await readFitted(runtime.db, source, selection) : undefined;
  return fitOf(stored ?? (await freshBoard(runtime, source, selection)));
}
