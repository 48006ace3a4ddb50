import type { BoardRow } from "../contracts/board.ts";
import type { HeadToHead } from "../contracts/standings.ts";
import { winChance } from "../ranking/scale.ts";
import { medianOf } from "./figures.ts";
import { placeOf } from "./ranking-of.ts";
import type { Counted } from "./tally.ts";

/** The battles that all of the models were ordered in. */
export function battlesOf(counted: readonly Counted[], ...models: string[]): Counted[] {
  return counted.filter(({ ranking }) => models.every((model) => placeOf(ranking, model) >= 0));
}

/** A model's record against each rival, over battles that it was in. */
export function recordsOf(battles: readonly Counted[], model: string): Map<string, HeadToHead> {
  const records = new Map<string, HeadToHead>();
  for (const { ranking } of battles) {
    const own = placeOf(ranking, model);
    ranking.forEach((group, place) => {
      for (const rival of group) {
        if (rival === model) continue;
        const record = records.get(rival) ?? { wins: 0, ties: 0, losses: 0 };
        if (place === own) record.ties++;
        else record[place > own ? "wins" : "losses"]++;
        records.set(rival, record);
      }
    });
  }
  return records;
}

/** The median of what the first model cost over what the second did, on the same tasks. */
export function costRatio(shared: readonly Counted[], first: string, second: string): number | null {
  return medianOf(
    shared.flatMap(({ result }) => {
      const [a, b] = [first, second].map(
        (model) => result.entries.find((entry) => entry.model === model)?.costUsd,
      );
      return a && b ? [a / b] : [];
    }),
  );
}

/**
 * A model's battles where it did better than the board expects and where it did worse, most surprising
 * first. Judges' marks cannot order them: one judge's 7 is another's 6.
 */
export function surprises(
  battles: readonly Counted[],
  model: string,
  rows: readonly BoardRow[],
): { best: Counted[]; worst: Counted[] } {
  const strengths = new Map(rows.map((row) => [row.model, row.logStrength]));
  const chanceAgainst = (strength = 0): number => winChance((strengths.get(model) ?? 0) - strength);
  const chances = new Map(rows.map((row) => [row.model, chanceAgainst(row.logStrength)]));
  const scored = battles.toReversed().map((battle) => {
    const own = placeOf(battle.ranking, model);
    let excess = 0;
    battle.ranking.forEach((group, place) => {
      for (const rival of group)
        excess += (1 + Math.sign(place - own)) / 2 - (chances.get(rival) ?? chanceAgainst());
    });
    return { battle, excess };
  });
  const furthest = (direction: 1 | -1): Counted[] =>
    scored
      .filter(({ excess }) => direction * excess > 0)
      .sort((a, b) => direction * (b.excess - a.excess))
      .map(({ battle }) => battle);
  return { best: furthest(1), worst: furthest(-1) };
}
