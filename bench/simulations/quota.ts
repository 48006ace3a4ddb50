import { mean, median } from "simple-statistics";
import type { Ordering } from "#lib/contracts/board.ts";
import { QuotaTally } from "#lib/quota/tally.ts";
import { fitOrderings } from "#lib/ranking/board.ts";
import { Random } from "#lib/ranking/random.ts";
import { reportChecks } from "../ranking/checks.ts";
import { SimulatedArena } from "./arena.ts";
import { SEASON } from "./season.ts";

const ARENAS = 1000;
const HONEST_MEMBERS = 60;
const SLANTED = 30;
/** The place of the model that one member wants raised. */
const FAVOURITE = 8;
const LARGE = { models: 100, members: 2000, battles: 100_000 };

type Played = Ordering & { holder: string };

function playHonestly(arena: SimulatedArena, battles: number, holder: () => string): Played[] {
  return arena.battles(battles).map((battle) => ({ ...battle, holder: holder() }));
}

function withinQuota(played: readonly Played[]): Played[] {
  const tally = new QuotaTally();
  for (const [at, { holder, ranking }] of played.entries()) {
    const models = ranking.flat();
    tally.addUse({ battleId: String(at), holder, models }, models);
  }
  const { past } = tally.settle();
  return played.filter((_, at) => !past.has(String(at)));
}

function standings(played: readonly Played[]): string[] {
  return fitOrderings(played, { resamples: 0 }).board.models.map(({ model }) => model);
}

/** The favourite wins every slanted battle, against four models drawn at random. */
function playArena(seed: number): { without: number; under: number; honestKept: number } {
  const random = new Random(seed);
  const arena = new SimulatedArena(SEASON.models, SEASON.spread, random);
  const honest = playHonestly(arena, SEASON.battles, () => `member-${random.below(HONEST_MEMBERS)}`);
  const favourite = standings(honest)[FAVOURITE - 1] ?? "";
  const slanted = Array.from({ length: SLANTED }, (): Played => {
    const rivals = new Set<string>();
    while (rivals.size < 4) {
      rivals.add(arena.models[random.below(SEASON.models)] ?? "");
      rivals.delete(favourite);
    }
    return { holder: "slanter", ranking: [[favourite], ...arena.battle([...rivals]).ranking] };
  });

  const all = [...honest, ...slanted];
  const counted = withinQuota(all);
  return {
    without: standings(all).indexOf(favourite) + 1,
    under: standings(counted).indexOf(favourite) + 1,
    honestKept: counted.filter(({ holder }) => holder !== "slanter").length / honest.length,
  };
}

/** A few members run most of the battles, so that many are past the quota. */
function timeLargeArena(): string {
  const random = new Random(0);
  const arena = new SimulatedArena(LARGE.models, SEASON.spread, random);
  const holder = (): string => `member-${Math.floor(LARGE.members * random.uniform() ** 4)}`;
  const played = playHonestly(arena, LARGE.battles, holder);
  const began = performance.now();
  const past = played.length - withinQuota(played).length;
  return `${Math.round(performance.now() - began)} ms, with ${past} past it`;
}

const arenas = Array.from({ length: ARENAS }, (_, seed) => playArena(seed));
const describe = (places: number[]): string =>
  `median ${median(places)}, mean ${mean(places).toFixed(1)}, top three in ${(100 * mean(places.map((place) => Number(place <= 3)))).toFixed(1)}%`;
const without = arenas.map((arena) => arena.without);
const under = arenas.map((arena) => arena.under);
const honestKept = mean(arenas.map((arena) => arena.honestKept));

reportChecks([
  {
    what: `Place of the model in ${FAVOURITE}th, after ${SLANTED} slanted battles`,
    measured: describe(without),
    target: "up by 3 or more",
    met: median(without) <= FAVOURITE - 3,
  },
  {
    what: "  under the quota",
    measured: describe(under),
    target: "up by 1 at most",
    met: median(under) >= FAVOURITE - 1,
  },
  {
    what: "Honest battles that count under the quota",
    measured: `${(100 * honestKept).toFixed(1)}%`,
    target: "95% or more",
    met: honestKept >= 0.95,
  },
]);
console.log(`\nWorking out the quota of ${LARGE.battles} battles took ${timeLargeArena()}.`);
