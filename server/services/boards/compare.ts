import { battlesOf, costRatio, recordsOf } from "#lib/boards/record.ts";
import type { Counted } from "#lib/boards/tally.ts";
import type { BoardQuery, CitedBattle, HeadToHead } from "#lib/contracts/standings.ts";
import { type Contrast, contrast } from "#lib/ranking/contrast.ts";
import { compareNames } from "#lib/ranking/names.ts";
import type { Context } from "../context.ts";
import { citeBattles } from "./cite.ts";
import { type Freshness, readFit } from "./get.ts";
import { selectionFor } from "./selection.ts";
import { readCounted } from "./tally.ts";

const CITED = 6;

/** All from the first model's side. */
export type Comparison = {
  /** `null` if no chain of battles links the two on that board. */
  performance: Contrast | null;
  costEffectiveness: Contrast | null;
  record: HeadToHead;
  categories: (HeadToHead & { category: string })[];
  costRatio: number | null;
  /** Their latest shared battles. */
  battles: CitedBattle[];
};

export async function compareModels(
  context: Context,
  a: string,
  b: string,
  query: BoardQuery,
  freshness: Freshness = "current",
): Promise<Comparison> {
  const selection = selectionFor(context, "performance", query);
  const [counted, performance, cost] = await Promise.all([
    readCounted(context, selection, a),
    readFit(context, selection, freshness),
    readFit(context, selectionFor(context, "cost-effectiveness", query), freshness),
  ]);
  const shared = battlesOf(counted, b);
  const recordIn = (battles: readonly Counted[]): HeadToHead =>
    recordsOf(battles, a).get(b) ?? { wins: 0, ties: 0, losses: 0 };
  const categories = [...new Set(shared.flatMap(({ result }) => result.categories))].sort(compareNames);
  return {
    performance: contrast(performance, a, b),
    costEffectiveness: contrast(cost, a, b),
    record: recordIn(shared),
    categories: categories.map((category) => ({
      category,
      ...recordIn(shared.filter(({ result }) => result.categories.includes(category))),
    })),
    costRatio: costRatio(shared, a, b),
    battles: await citeBattles(context, shared.toReversed(), CITED),
  };
}
