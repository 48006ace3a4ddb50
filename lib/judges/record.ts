import type { Estimate, JudgeRecord } from "../contracts/judges.ts";
import { compareNames } from "../ranking/names.ts";
import { type Evidence, isPeer, type Judge, type Pair } from "./evidence.ts";
import { familyLean } from "./family-lean.ts";
import { lengthLean, positionLean } from "./leans.ts";
import { medianOf, Ratio, SHARE, shareOf } from "./ratio.ts";

/** How often a judge gave no verdict. */
export type Failed = { judge: string; scripted: boolean; failures: number };

/** The busiest judge first. */
export function recordsOf(evidence: Evidence, failed: readonly Failed[]): JudgeRecord[] {
  const failures = new Map(failed.map((row) => [evidence.judge(row.judge, row.scripted), row.failures]));
  return [...evidence.judges.values()]
    .map((judge) => recordOf(evidence, judge, failures.get(judge) ?? 0))
    .sort((a, b) => b.verdicts - a.verdicts || compareNames(a.judge, b.judge));
}

/** All that the evidence says of one judge. */
export function recordOf(evidence: Evidence, judge: Judge, failures: number): JudgeRecord {
  const { name, family, scripted, judgements } = judge;

  /** `hit` gives `null` for a pair that does not count. */
  function shareOfPairs(hit: (pair: Pair) => boolean | null): Estimate | null {
    const ratio = new Ratio(evidence.battles);
    for (const pairs of judge.matchups.values()) {
      for (const pair of pairs) {
        const isHit = hit(pair);
        if (isHit !== null) ratio.add(pair.battle, Number(isHit));
      }
    }
    return ratio.estimate(SHARE);
  }

  return {
    judge: name,
    scripted,
    family,
    verdicts: judgements.length,
    secondLooks: judgements.filter(({ second }) => second).length,
    sampledLooks: judgements.filter(({ second }) => second?.sampled).length,
    failures,
    flipRate: shareOfPairs(({ won, wonAgain }) => (wonAgain === null ? null : won * wonAgain < 0)),
    leans: {
      position: positionLean(evidence, judge),
      length: lengthLean(evidence, judge),
      family: familyLean(evidence, judge),
    },
    longerWins: shareOfPairs(({ won, longer }) => (won && longer ? won === longer : null)),
    agreesWithVotes: shareOfPairs(({ won, voted }) => (won && voted ? won === voted : null)),
    agreesWithJudges: agreementWithPeers(evidence, judge),
    failureRate: shareOf(
      failures,
      failures + judgements.reduce((sum, { second }) => sum + (second ? 2 : 1), 0),
    ),
    medianCostUsd: medianOf(judgements.flatMap(({ costUsd }) => costUsd ?? [])),
  };
}

const firstsShare = (pairs: readonly Pair[]): number =>
  pairs.reduce((wins, { won }) => wins + Number(won > 0), 0) / pairs.length;

const agreeing = (won: number, share: number): number => (won > 0 ? share : 1 - share);

/** The chance that one of its verdicts on two models matches another judge's on the same two, ties apart. */
function agreementWithPeers({ battles }: Evidence, judge: Judge): Estimate | null {
  const ratio = new Ratio(battles);
  for (const [matchup, pairs] of judge.matchups) {
    const own = pairs.filter(({ won }) => won !== 0);
    const peers = matchup.pairs.filter((pair) => pair.won !== 0 && isPeer(judge, pair.judge));
    if (own.length === 0 || peers.length === 0) continue;

    const [ownShare, peersShare] = [firstsShare(own), firstsShare(peers)];
    for (const { battle, won } of own) ratio.add(battle, agreeing(won, peersShare));

    // The peers' verdicts are a sample too. These terms sum to nothing, and add only their variance.
    const mean = ownShare * peersShare + (1 - ownShare) * (1 - peersShare);
    for (const { battle, won } of peers) {
      ratio.add(battle, ((agreeing(won, ownShare) - mean) * own.length) / peers.length, 0);
    }
  }
  return ratio.estimate(SHARE);
}
