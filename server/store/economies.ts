import { and, asc, eq, ne, type SQL } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { economies, economyDays, economyTasks, wallets } from "#db/schema/economy.ts";
import { trials } from "#db/schema/trial.ts";
import type { TrialRole } from "#lib/contracts/trial.ts";
import type { Player } from "#lib/judging/not-ranked.ts";
import { type Queue, SHARED_QUEUE, type Standing } from "./queue.ts";
import { OPERATOR_PAYER } from "./spend.ts";
import type { WalletRow } from "./wallets.ts";

export type EconomyRow = typeof economies.$inferSelect;
export type TaskRow = typeof economyTasks.$inferSelect;
export type DayRow = typeof economyDays.$inferSelect;

/** A game runs for hours, so it gives way to its own member's battles. */
export function standingOf({ memberId }: EconomyRow): Standing {
  return { owner: memberId ?? OPERATOR_PAYER, priority: -500_000_000 };
}

/** Every change of an economy's state happens under this lock. It comes before its trials' and its wallets'. */
export async function lockEconomy(tx: Transaction, id: string): Promise<EconomyRow | undefined> {
  const [economy] = await tx.select().from(economies).where(eq(economies.id, id)).for("no key update");
  return economy;
}

export async function updateEconomy(db: Queryable, id: string, changes: Partial<EconomyRow>): Promise<void> {
  await db.update(economies).set(changes).where(eq(economies.id, id));
}

export function readWallets(db: Queryable, economyId: string): Promise<WalletRow[]> {
  return db.select().from(wallets).where(eq(wallets.economyId, economyId)).orderBy(asc(wallets.seat));
}

type TaskKey = Pick<TaskRow, "economyId" | "position">;

function isTask({ economyId, position }: TaskKey): SQL | undefined {
  return and(eq(economyTasks.economyId, economyId), eq(economyTasks.position, position));
}

export async function readTask(db: Queryable, key: TaskKey): Promise<TaskRow | undefined> {
  const [task] = await db.select().from(economyTasks).where(isTask(key));
  return task;
}

export async function updateTask(db: Queryable, task: TaskKey, changes: Partial<TaskRow>): Promise<void> {
  await db.update(economyTasks).set(changes).where(isTask(task));
}

export function isDay({ walletId, day }: Pick<DayRow, "walletId" | "day">): SQL | undefined {
  return and(eq(economyDays.walletId, walletId), eq(economyDays.day, day));
}

export async function updateDay(
  db: Queryable,
  day: Pick<DayRow, "walletId" | "day">,
  changes: Partial<DayRow>,
): Promise<void> {
  await db.update(economyDays).set(changes).where(isDay(day));
}

/** One agent's day, with its wallet and the day's task. */
export type DayInFull = { day: DayRow; wallet: WalletRow; task: TaskRow };

export async function findDay(db: Queryable, which: SQL | undefined): Promise<DayInFull | undefined> {
  const [found] = await db
    .select({ day: economyDays, wallet: wallets, task: economyTasks })
    .from(economyDays)
    .innerJoin(wallets, eq(wallets.id, economyDays.walletId))
    .innerJoin(
      economyTasks,
      and(eq(economyTasks.economyId, wallets.economyId), eq(economyTasks.position, economyDays.day)),
    )
    .where(which);
  return found;
}

/** The day that a trial plays or judges. */
export async function dayOfTrial(db: Queryable, trial: { id: string; role: TrialRole }): Promise<DayInFull> {
  const found = await findDay(
    db,
    eq(trial.role === "judge" ? economyDays.gradingId : economyDays.trialId, trial.id),
  );
  if (!found) throw new Error(`Trial ${trial.id} belongs to no day.`);
  return found;
}

export async function openTrialIds(db: Queryable, economyId: string): Promise<Set<string>> {
  const open = await db
    .select({ id: trials.id })
    .from(trials)
    .where(and(eq(trials.runId, economyId), ne(trials.status, "ended")));
  return new Set(open.map(({ id }) => id));
}

/** Stores a trial with its job, and gives its id. */
export async function startTrial(
  tx: Transaction,
  queue: Queue,
  economy: EconomyRow,
  role: TrialRole,
  { model, identity, scripted }: Player,
): Promise<string> {
  const trialId = crypto.randomUUID();
  await tx.insert(trials).values({ id: trialId, runId: economy.id, role, model, identity, scripted });
  await queue.add(tx, economy.queue ?? SHARED_QUEUE, [{ trialId, ...standingOf(economy) }]);
  return trialId;
}
