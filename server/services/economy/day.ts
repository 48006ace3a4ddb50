import { and, asc, desc, eq, lt } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { economyDays, economyTasks, walletLines, wallets } from "#db/schema/economy.ts";
import { trials } from "#db/schema/trial.ts";
import { type DayPlace, type DayReport, dayPlaceSchema } from "#lib/contracts/economy.ts";
import { removedFrom } from "#lib/contracts/retention.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Money } from "#lib/pricing/money.ts";
import { type DayInFull, type EconomyRow, findDay } from "../../store/economies.ts";
import type { TrialRow } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { describeDay, describeLine, describeTask } from "./describe.ts";
import { visibleEconomy } from "./visible.ts";

/** The one door to an agent's day. */
export async function visibleDay(
  context: Context,
  place: DayPlace,
): Promise<DayInFull & { economy: EconomyRow }> {
  const economy = await visibleEconomy(context, place.id);
  const { data } = dayPlaceSchema.safeParse(place);
  const found =
    data &&
    (await findDay(
      context.db,
      and(eq(wallets.economyId, economy.id), eq(wallets.seat, data.seat), eq(economyDays.day, data.day)),
    ));
  if (found) return { ...found, economy };
  throw new MeleeError("not_found", "No such agent has begun such a day in this economy.");
}

export async function trialWithId(db: Queryable, id: string | null): Promise<TrialRow | undefined> {
  const [trial] = id === null ? [] : await db.select().from(trials).where(eq(trials.id, id));
  return trial;
}

export async function getDay(context: Context, place: DayPlace): Promise<DayReport> {
  const { db } = context;
  const found = await visibleDay(context, place);
  const { economy, wallet, day, task } = found;
  const trial = await trialWithId(db, day.trialId);
  const lines = await db
    .select()
    .from(walletLines)
    .where(and(eq(walletLines.walletId, wallet.id), eq(walletLines.day, day.day)))
    .orderBy(asc(walletLines.seq));
  const { id, title, status, threshold, judge } = economy;
  const { seat, model, identity, scripted } = wallet;
  return {
    economy: {
      id,
      title,
      status,
      threshold,
      days: await db.$count(economyTasks, eq(economyTasks.economyId, id)),
    },
    agent: { seat, model, identity, scripted },
    judge,
    daysBegun: await db.$count(economyDays, eq(economyDays.walletId, wallet.id)),
    day: describeDay(day, lines, await balanceBefore(db, found)),
    task: {
      ...describeTask(task),
      prompt: task.prompt,
      files: task.files,
      rubric: task.rubric,
      standard: task.standard?.text || null,
    },
    reasoning: day.reasoning?.text ?? null,
    note: day.note,
    delivery: day.delivery,
    marks: day.marks,
    outcome: trial?.outcome ?? null,
    detail: trial?.work?.detail ?? null,
    seconds: day.seconds,
    stalled: day.fault?.text ?? null,
    artifacts: trial?.work?.artifacts ?? [],
    skipped: trial?.work?.skipped ?? [],
    lines: lines.map(describeLine),
    removed: removedFrom(day),
  };
}

async function balanceBefore(db: Queryable, { wallet, day }: DayInFull): Promise<Money> {
  const [last] = await db
    .select({ balance: walletLines.balance })
    .from(walletLines)
    .where(and(eq(walletLines.walletId, wallet.id), lt(walletLines.day, day.day)))
    .orderBy(desc(walletLines.seq))
    .limit(1);
  return last?.balance ?? wallet.opening;
}
