import { sum } from "simple-statistics";
import { type Call, type Charge, type Evidence, type Kill, keyOf, POSTGRES } from "./evidence.ts";

/** The longest from a reservation to a kill that can be blamed for it: a call, and an outage after it. */
const BLAME_MS = 15_000;
/** A kill is noted just before it is sent, and its victim can do a little more meanwhile. */
const DYING_MS = 1000;

export type Reconciliation = {
  /** Calls that the provider billed and the ledger has, to the millionth of a dollar. */
  matched: Call[];
  /** Charges that the ledger shows as `lost` or `cut_off`, with a kill to blame. */
  cutOff: Charge[];
  /** What neither the other side nor a kill accounts for. */
  unexplained: string[];
};

/** Sets the ledger against the provider's log, trial by trial. */
export function reconcile(evidence: Evidence): Reconciliation {
  const calls = Map.groupBy(evidence.calls, keyOf);
  const charges = Map.groupBy(evidence.charges, keyOf);
  const trials = [...new Set([...calls.keys(), ...charges.keys()])].map((key) =>
    reconcileTrial(key, calls.get(key) ?? [], charges.get(key) ?? [], evidence),
  );
  const unexplained = trials.flatMap((trial) => trial.unexplained);
  const counted = sum(evidence.charges.map(({ countedMicroUsd }) => countedMicroUsd));
  if (Math.abs(counted - evidence.dayMicroUsd) > 0.5)
    unexplained.push("The day's total is not its charges' sum.");
  return {
    matched: trials.flatMap(({ matched }) => matched),
    cutOff: trials.flatMap(({ cutOff }) => cutOff),
    unexplained,
  };
}

function reconcileTrial(key: string, calls: Call[], charges: Charge[], { kills }: Evidence): Reconciliation {
  const {
    replied = [],
    failed = [],
    lost = [],
    cut_off: cut = [],
    reserved = [],
  } = Object.groupBy(charges, ({ status }) => status);
  const isSame = (call: Call, charge: Charge): boolean =>
    call.input === charge.input && call.microUsd === charge.microUsd;
  const matched = calls.filter((call) => replied.some((charge) => isSame(call, charge)));
  const unpaid = calls.filter((call) => call.microUsd !== null && !matched.includes(call));
  const refusals = calls.filter(({ microUsd }) => microUsd === null).length;

  const killsAfter = ({ at }: Charge | Call): Kill[] =>
    kills.filter((kill) => kill.at > at - DYING_MS && kill.at < at + BLAME_MS);
  // Only a worker's death loses a charge. One that outlives Postgres must settle when it is back.
  const cutOff = [
    ...lost.filter((charge) => killsAfter(charge).some(({ victim }) => victim !== POSTGRES)),
    // An outage can cost a living worker its lease, which it finds out only in a later call.
    ...cut.filter(({ at }) => kills.some((kill) => Math.abs(kill.at - at) < BLAME_MS)),
  ];
  const diedInIt = (call: Call): boolean =>
    killsAfter(call).some(({ victim }) => victim === call.worker) &&
    calls.findLast(({ worker }) => worker === call.worker) === call;

  const faults = {
    "a charge that the provider never billed": replied.length > matched.length,
    "a failure that the provider never gave": failed.length > refusals,
    "a call with no charge": unpaid.length + refusals - failed.length > cutOff.length,
    "a billed call that a living worker never settled":
      unpaid.filter((call) => !diedInIt(call)).length > cut.length,
    "a charge cut off with no kill to blame": cutOff.length < lost.length + cut.length,
    "a charge that is still reserved": reserved.length > 0,
  };
  const unexplained = Object.entries(faults).flatMap(([fault, found]) =>
    found ? `Battle ${key}: ${fault}.` : [],
  );
  return { matched, cutOff, unexplained };
}
