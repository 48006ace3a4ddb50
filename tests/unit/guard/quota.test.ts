import * as fc from "fast-check";
import { expect, it } from "vitest";
import { allowance } from "#lib/quota/rule.ts";
import { QuotaTally } from "#lib/quota/tally.ts";
import { Random } from "#lib/ranking/random.ts";
import { times } from "#tests/support/results.ts";

/** With no holder it is exempt. It is judged unless `ranked` says otherwise. */
type Battle = { holder: string | null; models: string[]; ranked?: string[] };

const by = (holder: string | null, count: number, models = ["a", "b"]): Battle[] =>
  times(count, () => ({ holder, models }));

/** The places in the list of the battles that are past the quota. */
function pastIn(battles: readonly Battle[]): number[] {
  const tally = new QuotaTally();
  for (const [at, { holder, models, ranked = models }] of battles.entries()) {
    if (holder === null) tally.addExempt(ranked);
    else tally.addUse({ battleId: String(at), holder, models }, ranked);
  }
  return [...tally.settle().past].map(Number).sort((a, b) => a - b);
}

/** The rule as it is worded: let in whatever fits, and count again from nothing, until no more do. */
function pastByTheRule(battles: readonly Battle[]): number[] {
  const has = (list: string[], model: string) => list.includes(model);
  const places = battles.map(({ holder, models }, at) =>
    models.map(
      (model) => battles.slice(0, at + 1).filter((b) => b.holder === holder && has(b.models, model)).length,
    ),
  );
  let past = battles.flatMap(({ holder }, at) => (holder === null ? [] : [at]));
  for (let before = Infinity; past.length < before; ) {
    before = past.length;
    const counting = battles.filter((_, at) => !past.includes(at));
    past = past.filter((at) =>
      battles[at].models.some((model, index) => {
        const others = counting.filter(
          (b) => b.holder !== battles[at].holder && has(b.ranked ?? b.models, model),
        );
        return places[at][index] > Math.max(5, 0.05 * others.length);
      }),
    );
  }
  return past;
}

/** Arenas near the size at which allowances start to grow, where one battle let in lets in the next. */
const arenas = fc
  .record({
    seed: fc.nat(),
    members: fc.integer({ min: 1, max: 30 }),
    exempt: fc.integer({ min: 0, max: 200 }),
  })
  .map(({ seed, members, exempt }) => {
    const random = new Random(seed);
    const draw = (holder: string | null): Battle => {
      const models = ["a", "b", "c"].filter((_, at, all) => at !== random.below(2 * all.length));
      return { holder, models, ranked: random.uniform() < 0.15 ? [] : models };
    };
    return [
      ...times(exempt, () => draw(null)),
      ...times(members * 10, () => draw(`m${random.below(members)}`)),
    ];
  });
const RUNS = { seed: 8, numRuns: 60 };

it.each([
  [0, 5],
  [119, 5],
  [120, 6],
  [1000, 50],
])("allows, beside %i of everyone else's battles, %i of a member's", (others, allowed) => {
  expect(allowance(others)).toBe(allowed);
  const past = pastIn([...by("mia", 60), ...by(null, others)]);
  expect(past).toEqual(times(60 - allowed, (at) => allowed + at));
});

it("spends the quota on battles that never got a verdict", () => {
  const cancelled = by("mia", 5).map((battle) => ({ ...battle, ranked: [] }));
  expect(pastIn([...cancelled, ...by("mia", 1)])).toEqual([5]);
});

it("needs room for every model of a battle", () => {
  const battles = [...by("mia", 5), ...by("mia", 1, ["a", "c"]), ...by("mia", 1, ["c", "d"])];
  expect(pastIn([...battles, ...by(null, 500, ["b", "c"])])).toEqual([5]);
  expect(pastIn([...battles, ...by(null, 120, ["a", "d"])])).toEqual([]);
});

it("does not let two members raise each other's allowance with battles that do not count", () => {
  expect(pastIn([...by("mia", 1000), ...by("max", 1000)])).toHaveLength(2 * 995);
});

it("lets a crowd raise its own allowance, with no admin's help", () => {
  expect(pastIn(times(30, (member) => by(`m${member}`, 40)).flat())).toEqual([]);
});

it("agrees with the rule worked out the slow way", async () => {
  const pastCounts: number[] = [];
  await fc.assert(
    fc.property(arenas, (battles) => {
      const past = pastIn(battles);
      pastCounts.push(past.length);
      expect(past).toEqual(pastByTheRule(battles));
    }),
    RUNS,
  );
  expect(pastCounts.filter(Boolean).length).toBeGreaterThan(RUNS.numRuns / 3);
});

it("never takes a battle off the boards because more were submitted", async () => {
  await fc.assert(
    fc.property(arenas, fc.nat(), (battles, at) => {
      const cut = at % battles.length;
      const later = pastIn(battles).filter((index) => index < cut);
      expect(pastIn(battles.slice(0, cut))).toEqual(expect.arrayContaining(later));
    }),
    RUNS,
  );
});

it("wins a member nothing for keeping their own battles from a verdict", async () => {
  await fc.assert(
    fc.property(arenas, (battles) => {
      const cancelled = battles.map((each, at) =>
        each.holder === "m0" && at % 2 ? { ...each, ranked: [] } : each,
      );
      expect(pastIn(cancelled)).toEqual(expect.arrayContaining(pastIn(battles)));
    }),
    RUNS,
  );
});

it("does not depend on how different members' battles are interleaved", async () => {
  await fc.assert(
    fc.property(arenas, (battles) => {
      const grouped = battles.toSorted((a, b) => String(b.holder).localeCompare(String(a.holder)));
      const again = pastIn(grouped).map((at) => battles.indexOf(grouped[at]));
      expect(again.sort((a, b) => a - b)).toEqual(pastIn(battles));
    }),
    RUNS,
  );
});
