import { expect, test } from "vitest";
import { checkChaos, TAKEOVER } from "../../../bench/chaos/checks.ts";
import { type Evidence, POSTGRES } from "../../../bench/chaos/evidence.ts";

const LEDGER = "Ledger differences that no kill explains";

/** One entry: refused once, cut off by its worker's death, and finished by another worker. */
function sound(): Evidence {
  const entry = { battle: 0, part: "lab/good" };
  const unsettled = { ...entry, input: null, microUsd: null };
  return {
    submitted: 1,
    calls: [
      { ...entry, at: 1000, worker: "one", input: 1, microUsd: null },
      { ...entry, at: 2000, worker: "one", input: 2, microUsd: 20 },
      { ...entry, at: 15_000, worker: "two", input: 3, microUsd: 30 },
    ],
    kills: [
      { at: 2500, victim: "one" },
      { at: 4000, victim: POSTGRES },
    ],
    crashes: [],
    sightings: [{ ...entry, endedAt: 16_000, result: "Reply 3." }],
    battles: [{ battle: 0, status: "judged", endings: 1, orderings: 1 }],
    charges: [
      { ...unsettled, at: 1000, status: "failed", countedMicroUsd: 0 },
      { ...unsettled, at: 2000, status: "lost", countedMicroUsd: 500 },
      { ...entry, at: 15_000, status: "replied", input: 3, microUsd: 30, countedMicroUsd: 30 },
    ],
    dayMicroUsd: 530,
  };
}

const missed = (evidence: Evidence) =>
  checkChaos(evidence).checks.flatMap(({ what, met }) => (met ? [] : what));
const verdict = (result: string) => ({ battle: 0, part: "judge", endedAt: 17_000, result });

test("a run in which a kill explains everything meets every target", () => {
  expect(missed(sound())).toEqual([]);
  expect(checkChaos(sound()).checks).toContainEqual(expect.objectContaining({ measured: "12.5 s" }));
});

test.each<[string, string, (evidence: Evidence) => unknown]>([
  ["Postgres was never killed", "Kills of a worker, of Postgres", ({ kills }) => kills.pop()],
  ["a battle hangs", "Battles that ended", ({ battles }) => Object.assign(battles[0], { status: "running" })],
  ["a battle fails", "Battles judged", ({ battles }) => Object.assign(battles[0], { status: "failed" })],
  ["a battle ends twice", "Battles with two verdicts", ({ battles }) => battles[0].endings++],
  [
    "a verdict is replaced",
    "Battles with two verdicts",
    ({ sightings }) => sightings.push(verdict("A"), verdict("B")),
  ],
  [
    "an entry calls after its end",
    "Finished trials that ran again",
    ({ sightings }) => Object.assign(sightings[0], { endedAt: 3000 }),
  ],
  ["a charge has the wrong cost", LEDGER, ({ charges }) => Object.assign(charges[2], { microUsd: 31 })],
  ["a call is charged twice", LEDGER, ({ charges }) => charges.push({ ...charges[2], countedMicroUsd: 0 })],
  ["a call has no charge", LEDGER, ({ charges }) => charges.shift()],
  ["a living worker loses a charge", LEDGER, ({ charges }) => Object.assign(charges[2], { status: "lost" })],
  [
    "a charge is lost after the kill",
    LEDGER,
    ({ charges }) => charges.push({ ...charges[1], at: 9000, countedMicroUsd: 0 }),
  ],
  [
    "the worker that was killed is not the one that lost a charge",
    LEDGER,
    ({ kills }) => Object.assign(kills[0], { victim: "three" }),
  ],
  ["a charge stays reserved", LEDGER, ({ charges }) => Object.assign(charges[1], { status: "reserved" })],
  ["the day's total drifts", LEDGER, (evidence) => evidence.dayMicroUsd++],
  ["a takeover is slow", TAKEOVER, ({ calls }) => Object.assign(calls[2], { at: 22_600 })],
  ["nothing is taken over", TAKEOVER, ({ calls }) => calls.pop()],
  ["a worker crashes", "Workers that died by themselves", ({ crashes }) => crashes.push("Error")],
])("it is a miss when %s", (_fault, check, spoil) => {
  const evidence = sound();
  spoil(evidence);
  expect(missed(evidence)).toContain(check);
});
