import { eq } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import { series } from "#db/schema/series.ts";
import { MeleeError } from "#lib/errors.ts";
import { formatUsd, fromUsd, greater, type Money, toUsd } from "#lib/pricing/money.ts";
import { type BattleRow, endBattle, lockBattle, queueNextTrials, updateBattle } from "../../store/battles.ts";
import {
  type Account,
  type Cap,
  lockSpend,
  OPERATOR_PAYER,
  placeHold,
  type Room,
  readRoom,
} from "../../store/spend.ts";
import { estimatesAhead, waitingInTurn } from "../../store/waiting-battles.ts";
import type { Runtime } from "../runtime.ts";

/** Without a hold, many battles at once would each get half way, and spend the whole cap on no verdict. */
const HOLD_TIMES_ESTIMATE = 2n;

const WAITING = "It is waiting for room under the daily spending caps, which other battles are holding.";

const CAP_WORDS: Record<Cap, { name: string; advice: string }> = {
  day: {
    name: "this arena's daily cap",
    advice: "Pick fewer or cheaper models, or try again after midnight UTC.",
  },
  member: {
    name: "your daily cap",
    advice: "Pick fewer or cheaper models, or try again after midnight UTC.",
  },
  series: { name: "the budget", advice: "A larger budget or cheaper models would go further." },
};

export const holdFor = (estimate: Money): Money => estimate * HOLD_TIMES_ESTIMATE;

export async function accountOf(
  { config }: Runtime,
  db: Queryable,
  { memberId, seriesId }: Pick<BattleRow, "memberId" | "seriesId">,
): Promise<Account> {
  const [member] = memberId ? await db.select().from(members).where(eq(members.id, memberId)) : [];
  const [budgeted] = seriesId ? await db.select().from(series).where(eq(series.id, seriesId)) : [];
  // Getters, so that a cap which an admin lowers binds the very next call of a running trial.
  const caps = {
    get day(): Money {
      return fromUsd(config.limits.dailyUsd);
    },
    get member(): Money | null {
      return member?.role === "member" ? fromUsd(config.limits.memberDailyUsd) : null;
    },
    series: budgeted?.budget ?? null,
  };
  return { payer: memberId ?? OPERATOR_PAYER, seriesId, caps };
}

/** Why a hold cannot fit today however long it waits, or `null` if it may. */
export function shortfall(needed: Money, { atMost, cap }: Pick<Room, "atMost" | "cap">): string | null {
  const left = greater(atMost, 0n);
  if (needed <= left) return null;
  const { name, advice } = CAP_WORDS[cap];
  const [need, have] = [needed, left].map((amount) => formatUsd(toUsd(amount)));
  return `A battle needs ${need} set aside (twice its estimated cost), and ${have} is left of ${name}. ${advice}`;
}

/**
 * Whether a hold fits now, and leaves room under the day's cap for the other members whose turn comes first.
 * Otherwise one member's cheap battles would take each cent as it came free, and a dear one would never start.
 */
export async function fitsInTurn(
  tx: Transaction,
  account: Account,
  room: Room,
  { id, needed }: { id: string; needed: Money },
): Promise<boolean> {
  if (needed === 0n) return true;
  if (needed > room.free) return false;
  const owed = holdFor(await estimatesAhead(tx, account.payer, id));
  if (needed + owed <= room.free) return true;
  const dayAlone = { ...account, caps: { day: account.caps.day, member: null, series: null } };
  return needed + owed <= (await readRoom(tx, dayAlone, id)).free;
}

type Admission = "started" | "waiting" | { refusal: string };

/**
 * Starts a queued battle if its money can be held, or leaves it waiting. It gives the reason if the battle
 * cannot fit today at all. The caller holds the spending lock and the battle's.
 */
async function tryToStart(runtime: Runtime, tx: Transaction, battle: BattleRow): Promise<Admission> {
  const account = await accountOf(runtime, tx, battle);
  const room = await readRoom(tx, account, battle.id);
  const needed = holdFor(battle.estimate);
  const refusal = shortfall(needed, room);
  if (refusal) return { refusal };

  const cause = (await fitsInTurn(tx, account, room, { id: battle.id, needed })) ? null : WAITING;
  if (cause !== battle.cause) await updateBattle(tx, battle.id, { cause });
  if (cause !== null) return "waiting";
  await placeHold(tx, battle.id, account, needed);
  await queueNextTrials(tx, runtime.queue, battle);
  return "started";
}

/** For a battle that this transaction has just queued. A refusal undoes the whole transaction. */
export async function admitOrRefuse(runtime: Runtime, tx: Transaction, battle: BattleRow): Promise<void> {
  const admission = await tryToStart(runtime, tx, battle);
  if (typeof admission === "object") throw new MeleeError("cap_reached", admission.refusal);
}

/** Starts the waiting battles that now fit, member by member in turn, and fails those that no longer can today. */
export async function admitWaiting(runtime: Runtime): Promise<void> {
  if ((await waitingInTurn(runtime.db)).length === 0) return;

  await runtime.db.transaction(async (tx) => {
    await lockSpend(tx);
    // Nobody can reserve money meanwhile, so a backlog is not worked through when its first battle has to wait.
    const stillWaiting = new Set<string>();
    for (const { id, likeness } of await waitingInTurn(tx)) {
      if (stillWaiting.has(likeness)) continue;
      const battle = await lockBattle(tx, id);
      if (battle?.status !== "queued") continue;
      const admission = await tryToStart(runtime, tx, battle);
      if (admission === "waiting") stillWaiting.add(likeness);
      else if (admission !== "started") await endBattle(tx, id, "failed", admission.refusal);
    }
  });
}
