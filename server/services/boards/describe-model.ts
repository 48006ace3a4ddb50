import { recordsOf, surprises } from "#lib/boards/record.ts";
import type {
  BoardQuery,
  BothBoards,
  CitedBattle,
  HeadToHead,
  Standing,
  Standings,
} from "#lib/contracts/standings.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { boardsByCategory } from "./by-category.ts";
import { citeBattles } from "./cite.ts";
import { getBothBoards } from "./get.ts";
import { selectionFor } from "./selection.ts";
import { readCounted } from "./tally.ts";

const CITED = 5;

/** A model's row, and how many models it is ranked among. */
export type Placing = { row: Standing; among: number };

export type ModelProfile = {
  boards: BothBoards;
  performance: Placing;
  costEffectiveness: Placing | null;
  categories: (Placing & { category: string })[];
  /** In the board's order. */
  rivals: (HeadToHead & { model: string })[];
  best: CitedBattle[];
  worst: CitedBattle[];
};

function placingOn({ models }: Standings, model: string): Placing | null {
  const row = models.find((candidate) => candidate.model === model);
  return row ? { row, among: models.filter(({ component }) => component === row.component).length } : null;
}

export async function describeModel(
  context: Context,
  model: string,
  query: BoardQuery,
): Promise<ModelProfile> {
  const boards = await getBothBoards(context, query, "prompt");
  const performance = placingOn(boards.performance, model);
  if (!performance) throw new MeleeError("not_found", `${JSON.stringify(model)} is not on this board.`);

  const categories = (await boardsByCategory(context, query, boards.performance)).flatMap(
    ({ category, board }) => {
      const placing = placingOn(board, model);
      return placing ? [{ ...placing, category }] : [];
    },
  );

  const battles = await readCounted(context, selectionFor(context, "performance", query), model);
  const records = recordsOf(battles, model);
  const { best, worst } = surprises(battles, model, boards.performance.models);
  return {
    boards,
    performance,
    costEffectiveness: placingOn(boards.costEffectiveness, model),
    categories: categories.sort((a, b) => b.row.score - a.row.score),
    rivals: boards.performance.models.flatMap(({ model: rival }) => {
      const record = records.get(rival);
      return record ? [{ model: rival, ...record }] : [];
    }),
    best: await citeBattles(context, best, CITED),
    worst: await citeBattles(context, worst, CITED),
  };
}
