import { Aging } from "#lib/boards/aging.ts";
import { Recent } from "#lib/boards/recent.ts";
import type { BoardQuery, Standings } from "#lib/contracts/standings.ts";
import { keyOf } from "../../store/boards.ts";
import type { Context } from "../context.ts";
import { getBoard } from "./get.ts";
import { SMALL_BOARD } from "./refit.ts";
import { selectionFor } from "./selection.ts";

/** One verdict outdates every category's board. On a large arena it moves none, so they are refitted this seldom. */
const FRESH_ENOUGH_MS = 60_000;
const MOST_KEPT = 8;

type CategoryBoard = { category: string; board: Standings };

const kept = new WeakMap<Context["db"], Recent<Aging<CategoryBoard[]>>>();

/** The performance board of each category that `whole`, the query's own board, offers. */
export function boardsByCategory(
  context: Context,
  query: BoardQuery,
  whole: Standings,
): Promise<CategoryBoard[]> {
  const isSmall = whole.battles <= SMALL_BOARD;
  async function read(): Promise<CategoryBoard[]> {
    const boards: CategoryBoard[] = [];
    // One at a time, so that the refits leave a core for everything else.
    for (const { name: category } of whole.choices.categories) {
      const board = await getBoard(
        context,
        "performance",
        { ...query, category },
        isSmall ? "prompt" : "current",
      );
      boards.push({ category, board });
    }
    return boards;
  }
  if (isSmall) return read();

  const recent = kept.get(context.db) ?? new Recent(MOST_KEPT);
  kept.set(context.db, recent);
  return recent
    .obtain(keyOf(selectionFor(context, "performance", query)), () => new Aging(FRESH_ENOUGH_MS))
    .prompt(read, (error) => context.log.warn({ err: error }, "A board could not be refitted."));
}
