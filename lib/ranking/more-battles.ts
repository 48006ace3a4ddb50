// biome-ignore-all lint/style/noNonNullAssertion: typed arrays, indexed within their length
import type { Ordering } from "../contracts/board.ts";
import { type Belief, believe, correlate, leadShares, meanOf, standardDraws } from "./belief.ts";
import { bestChances } from "./best-chance.ts";
import { invert } from "./matrix.ts";
import { Random } from "./random.ts";

const MOST_FURTHER_BATTLES = 1000;
const FUTURES = 400;
const DRAWS = 600;
/** Keeps a covariance positive definite where the battles say nothing of some gap. */
const JITTER = 1e-9;

/**
 * How many more battles like these give even odds that some model's chance of being the best reaches
 * `certainty`. 0 if one has; null if there are no battles yet, or `MOST_FURTHER_BATTLES` would not do.
 */
export function battlesForCertainty(
  orderings: readonly Ordering[],
  { certainty = 0.95, seed = 0 }: { certainty?: number; seed?: number } = {},
): number | null {
  const [leader] = bestChances(orderings, { seed });
  if (!leader) return null;
  if (leader.chance >= certainty) return 0;

  const oddsAfter = forecaster(believe(orderings), certainty, new Random(seed));
  let [tooFew, enough] = [0, MOST_FURTHER_BATTLES];
  if (oddsAfter(enough) < 0.5) return null;
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (oddsAfter(middle) < 0.5) tooFew = middle;
    else enough = middle;
  }
  return enough;
}

/**
 * The chance of being certain after some more battles, taking the belief as one normal. The battles shrink
 * its covariance by a known amount, and its mean moves at random with the covariance that was lost.
 */
function forecaster(belief: Belief, certainty: number, random: Random): (battles: number) => number {
  const n = belief.models.length;
  const mean = meanOf(belief.parts);
  const covariance = new Float64Array(n * n).map((_, at) => {
    const [i, j] = [Math.floor(at / n), at % n];
    return belief.parts.reduce(
      (sum, part) =>
        sum + part.weight * (part.covariance[at]! + (part.mean[i]! - mean[i]!) * (part.mean[j]! - mean[j]!)),
      0,
    );
  });
  const precision = invert(covariance, n);
  const futures = standardDraws(FUTURES, n, random);
  const draws = standardDraws(DRAWS, n, random);

  return (battles) => {
    const sharper = precision.map((value, at) => value + battles * belief.informationPerBattle[at]!);
    const left = invert(sharper, n);
    const lost = covariance.map((value, at) => value - left[at]! + (at % (n + 1) === 0 ? JITTER : 0));
    const moves = correlate(futures, lost, n);
    const noise = correlate(draws, left, n);
    let certain = 0;
    for (let future = 0; future < FUTURES; future++) {
      const moved = mean.map((value, i) => value + moves[future * n + i]!);
      if (Math.max(...leadShares(moved, noise)) >= certainty) certain++;
    }
    return certain / FUTURES;
  };
}
