import { and, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { economyDays, economyTasks, wallets } from "#db/schema/economy.ts";
import { trials } from "#db/schema/trial.ts";
import { DAY_STATES } from "#lib/economy/rules.ts";
import {
  type DayRow,
  type EconomyRow,
  findDay,
  isDay,
  lockEconomy,
  updateDay,
} from "../../store/economies.ts";
import type { Keeper } from "./keeper.ts";

const OVER = Object.entries(DAY_STATES).flatMap(([state, { over }]) => (over ? [state] : []));

/** Days go one by one, since a coworker's economy never ends. No later day reads an earlier one's files or events. */
export const economyDayKeeper: Keeper = {
  ended: sql`
    select d.wallet_id as id, d.day, e.private, greatest(played.ended_at, graded.ended_at) as ended_at,
      d.files_removed_at, d.conversations_removed_at
    from economy_days as d
    join wallets as w on w.id = d.wallet_id
    join economies as e on e.id = w.economy_id
    join trials as played on played.id = d.trial_id
    left join trials as graded on graded.id = d.grading_id
    where d.state in ${OVER} or e.status = 'cancelled'`,

  async lock(tx, address) {
    const [wallet] = await tx.select().from(wallets).where(eq(wallets.id, address.id));
    const economy = wallet && (await lockEconomy(tx, wallet.economyId));
    const found = economy && (await findDay(tx, isDay({ walletId: address.id, day: address.day ?? 0 })));
    if (!economy || !found) return null;

    const { day } = found;
    const unneeded = tasksUnneededAfter(economy, day);
    const tasks = await tx.select({ files: economyTasks.files }).from(economyTasks).where(unneeded);
    return {
      marks: day,
      trials: await tx.select().from(trials).where(trialsOf(economy, day)),
      given: tasks.flatMap(({ files }) => files),
      async forgetFiles() {
        await tx.update(economyTasks).set({ files: [] }).where(unneeded);
        if (!day.delivery) return;
        // The paths stay, since whether it handed anything in explains its grade.
        const files = day.delivery.files.map((file) => ({ ...file, sha256: "" }));
        await updateDay(tx, day, { delivery: { ...day.delivery, files } });
      },
      mark: (marks) => updateDay(tx, day, marks),
    };
  },
};

/** Its own, and the earlier ones that belong to no day: tries that were replaced, and the valuing of tasks. */
function trialsOf({ id }: EconomyRow, { trialId, gradingId }: DayRow): SQL | undefined {
  const isStray = sql`
    ${trials.endedAt} <= (select own.ended_at from trials as own where own.id = ${trialId})
    and not exists (select from ${economyDays} where ${economyDays.trialId} = ${trials.id})
    and not exists (select from ${economyDays} where ${economyDays.gradingId} = ${trials.id})`;
  const own = [trialId, gradingId].filter((each) => each !== null);
  return and(eq(trials.runId, id), or(inArray(trials.id, own), isStray));
}

/** All agents share a task's files. They go when no other day has them, and no agent is still to get them. */
function tasksUnneededAfter({ id, status }: EconomyRow, { walletId, day }: DayRow): SQL | undefined {
  const itsDays = sql`
    from economy_days as d join wallets as w on w.id = d.wallet_id
    where w.economy_id = ${id} and d.day = ${economyTasks.position}`;
  const isOver = status === "finished" || status === "cancelled";
  return and(
    eq(economyTasks.economyId, id),
    sql`json_array_length(${economyTasks.files}) > 0`,
    sql`not exists (select ${itsDays} and d.files_removed_at is null and (d.wallet_id <> ${walletId} or d.day <> ${day}))`,
    isOver
      ? undefined
      : sql`(select count(*) ${itsDays}) = (select count(*) from wallets where economy_id = ${id})`,
  );
}
