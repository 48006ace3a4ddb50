import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database, Queryable, Transaction } from "#db/client.ts";
import { jsonText } from "#db/prepared.ts";
import { greater, lesser, type Money, printMoney } from "#lib/pricing/money.ts";
import type { Charge, Ledger } from "../engine/ledger.ts";
import { readReserved, reserveCharge, settleCharge } from "./charges.ts";
import { isOutage, throughOutage } from "./outage.ts";
import { type Account, lockSpend, readRoom } from "./spend.ts";
import type { Lease } from "./trials.ts";

const LOOK_AGAIN_MS = 250;
/** The calls being waited for may belong to a dead worker, whose trials need this very slot. */
const LONGEST_WAIT_MS = 10 * 60 * 1000;

type Request = Parameters<Ledger["reserve"]>[0];

/** For the demo, whose prices are invented: nothing is spent, so nothing is counted. */
export const PLAY_MONEY: Ledger = {
  reserve: async ({ most }) => ({ amount: most, settle: async () => {} }),
};

/**
 * The ledger of one attempt at a trial or, given only a run, of work that is no trial. `onSettled` runs in the
 * transaction that settles each charge.
 */
export function createLedger(
  db: Database,
  account: Account,
  spender: Pick<Lease, "runId"> & Partial<Lease>,
  onSettled?: (tx: Transaction, item: string, charge: Charge) => Promise<void>,
): Ledger {
  const { runId, id: trialId = null, attempt = null } = spender;
  const { payer, seriesId } = account;

  async function take(taking: Queryable, id: string, item: string, amount: Money): Promise<Money> {
    const change = printMoney(amount);
    await reserveCharge(taking, { id, runId, payer, seriesId, trialId, attempt, item, change });
    return amount;
  }

  async function tryToReserve(id: string, { item, least, most }: Request): Promise<Money | "wait" | null> {
    // A call that can cost nothing takes no room, so it need not queue for the lock.
    if (most === 0n && least === 0n) return take(db, id, item, 0n);
    return db.transaction(async (tx) => {
      // Two statements, since one would read the sums as they were before it got the lock.
      await lockSpend(tx);
      const room = await readRoom(tx, account, runId);
      const amount = lesser(most, greater(room.free, 0n));
      if (amount < least) return room.callsInFlight && room.atMost >= least ? "wait" : null;
      return take(tx, id, item, amount);
    });
  }

  async function settle(id: string, item: string, amount: Money, charge: Charge): Promise<void> {
    const { status, usage, price, cost, assumed } = charge;
    const counted = cost ?? assumed;
    const settled = {
      ...{ id, runId, payer, status },
      usage: jsonText(usage),
      price: jsonText(price),
      cost: cost === null ? null : printMoney(cost),
      counted: printMoney(counted),
      change: printMoney(counted - amount),
    };
    if (!onSettled) return void (await settleCharge(db, settled));
    await db.transaction(async (tx) => {
      if ((await settleCharge(tx, settled)).length > 0) await onSettled(tx, item, charge);
    });
  }

  return {
    async reserve(request, signal) {
      const id = randomUUID();
      for (let waited = 0; waited < LONGEST_WAIT_MS; waited += LOOK_AGAIN_MS) {
        signal.throwIfAborted();
        const amount = await tryToReserve(id, request).catch((error: unknown) => {
          if (!isOutage(error)) throw error;
          // The commit may have gone through, and only its answer been lost.
          return throughOutage(async () => (await readReserved(db, id)) ?? tryToReserve(id, request), signal);
        });
        if (amount === null) return null;
        if (amount !== "wait") {
          return {
            amount,
            settle: (charge) => inTheEnd(() => settle(id, request.item, amount, charge), signal),
          };
        }
        await sleep(LOOK_AGAIN_MS);
      }
      return null;
    },
  };
}

/** The provider has billed, so this outlasts an outage. If its caller stops waiting, it goes on while the process does. */
async function inTheEnd(settle: () => Promise<void>, signal: AbortSignal): Promise<void> {
  await throughOutage(settle, signal).catch((error: unknown) => {
    if (error === signal.reason) throughOutage(settle).catch(() => {});
    throw error;
  });
}
