import { sum } from "simple-statistics";
import type { Check } from "../ranking/checks.ts";
import { type Evidence, keyOf, POSTGRES } from "./evidence.ts";
import { reconcile } from "./ledger.ts";

/** 195 of 200. */
const LEAST_JUDGED = 0.975;
const TAKEOVER_SECONDS = 20;

export const TAKEOVER = "Slowest takeover from a dead worker";

export type Findings = { checks: Check[]; notes: string[] };

export function checkChaos(evidence: Evidence): Findings {
  const { submitted, battles, calls, kills, crashes } = evidence;
  const ended = battles.filter(({ status, endings }) => endings > 0 && ["judged", "failed"].includes(status));
  const judged = battles.filter(({ status }) => status === "judged");
  const leastJudged = Math.ceil(submitted * LEAST_JUDGED);
  const repeated = repeatedTrials(evidence);
  const twice = battles.filter(
    ({ battle, endings, orderings }) =>
      endings > 1 || orderings > 1 || repeated.includes(keyOf({ battle, part: "judge" })),
  );
  const { matched, cutOff, unexplained } = reconcile(evidence);
  const takeovers = takeoverSeconds(evidence);
  const slowest = Math.max(...takeovers);
  const ofPostgres = kills.filter(({ victim }) => victim === POSTGRES).length;
  const ofWorkers = kills.length - ofPostgres;
  const billed = calls.filter(({ microUsd }) => microUsd !== null);

  const row = (what: string, measured: string | number, target: string, met: boolean): Check => ({
    what,
    measured: String(measured),
    target,
    met,
  });
  const none = (what: string, found: readonly unknown[]): Check =>
    row(what, found.length, "0", found.length === 0);
  const checks = [
    row(
      "Kills of a worker, of Postgres",
      `${ofWorkers}, ${ofPostgres}`,
      "some of each",
      ofWorkers > 0 && ofPostgres > 0,
    ),
    row("Battles that ended", ended.length, String(submitted), ended.length === submitted),
    row("Battles judged", judged.length, `at least ${leastJudged}`, judged.length >= leastJudged),
    none("Battles with two verdicts", twice),
    none("Finished trials that ran again", repeated),
    none("Ledger differences that no kill explains", unexplained),
    row(
      TAKEOVER,
      takeovers.length > 0 ? `${slowest.toFixed(1)} s` : "none seen",
      `within ${TAKEOVER_SECONDS} s`,
      takeovers.length > 0 && slowest <= TAKEOVER_SECONDS,
    ),
    none("Workers that died by themselves", crashes),
  ];
  const usd = (amounts: (number | null)[]): string => `$${(sum(amounts.map(Number)) / 1e6).toFixed(6)}`;
  const notes = [
    `The provider had ${calls.length} calls, refused ${calls.length - billed.length}, and billed ${usd(billed.map(({ microUsd }) => microUsd))} for ${billed.length}.`,
    `The ledger has ${matched.length} of those, at ${usd(matched.map(({ microUsd }) => microUsd))}, and shows ${cutOff.length} calls as cut off by a kill, which count ${usd(cutOff.map(({ countedMicroUsd }) => countedMicroUsd))} against the caps.`,
    `${takeovers.length} trials were taken over, after: ${takeovers
      .toSorted((a, b) => a - b)
      .map((seconds) => seconds.toFixed(1))
      .join(", ")} s.`,
    ...unexplained,
    ...repeated.map((key) => `Battle ${key}: it ran again after it had ended.`),
    ...crashes,
  ];
  return { checks, notes };
}

/** Trials that were seen with two results, or that called the provider after they had ended. */
function repeatedTrials({ sightings, calls }: Evidence): string[] {
  const callsOf = Map.groupBy(calls, keyOf);
  return [...Map.groupBy(sightings, keyOf)].flatMap(([key, [first, ...later]]) => {
    const calledLater = callsOf.get(key)?.some(({ at }) => first && at > first.endedAt);
    return later.length > 0 || calledLater ? key : [];
  });
}

/** From each kill of a worker to the next call, from another, of each trial that it had been the last to call for. */
function takeoverSeconds({ calls, kills }: Evidence): number[] {
  return [...Map.groupBy(calls, keyOf).values()].flatMap((ofTrial) =>
    ofTrial.flatMap((call, index) => {
      const next = ofTrial[index + 1];
      const kill = kills.find(({ victim }) => victim === call.worker);
      return kill && next && next.worker !== call.worker && next.at > kill.at
        ? (next.at - kill.at) / 1000
        : [];
    }),
  );
}
