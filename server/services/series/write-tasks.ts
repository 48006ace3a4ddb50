import { and, asc, eq, isNull, lt, or, sql } from "drizzle-orm";
import { series as seriesTable, seriesTasks } from "#db/schema/series.ts";
import { fromUsd } from "#lib/pricing/money.ts";
import { isRefusal } from "#lib/storage-fault.ts";
import type { Gateway } from "../../engine/gateway/gateway.ts";
import { NO_MONEY, writeTasks } from "../../engine/seed/write-tasks.ts";
import { outlastStorageFaults } from "../../engine/trial/outlast.ts";
import { createLedger } from "../../store/ledger.ts";
import { addTasks, type SeriesRow, type StoredTask, updateSeries } from "../../store/series.ts";
import { type Account, readRoom } from "../../store/spend.ts";
import { accountOf } from "../battles/admit.ts";
import { categoriesOf } from "../battles/terms.ts";
import { resolveModel } from "../models/resolve.ts";
import type { Runtime } from "../runtime.ts";
import { storeTasks } from "./create.ts";

/** Tasks are written a few at a time, as they are needed, so that none is paid for that the budget will not reach. */
const BATCH = 4;
const REMEMBERED_TASKS = 100;
const WRITING_MINUTES = 10;

type Means = { gateway: Gateway; signal: AbortSignal };

/** Has the next tasks of a seeding written, if it is about to run out of them. */
export async function writeMissingTasks(runtime: Runtime, series: SeriesRow, means: Means): Promise<void> {
  const { db } = runtime;
  if (series.cast.kind !== "seed" || series.writingFault) return;
  const names = await namesIfMoreAreNeeded(runtime, series);
  if (!names) return;

  const { id, writingUntil } = seriesTable;
  const claimed = await db
    .update(seriesTable)
    .set({ writingUntil: sql`now() + make_interval(mins => ${WRITING_MINUTES})` })
    .where(and(eq(id, series.id), or(isNull(writingUntil), lt(writingUntil, sql`now()`))))
    .returning({ id });
  if (claimed.length === 0) return;

  try {
    // Another worker may have written them between the look and the claim.
    if ((await namesIfMoreAreNeeded(runtime, series))?.length !== names.length) return;
    const tasks = await commission(runtime, series, series.cast.writer, names, means);
    // A wait for room to store them can outlast the claim.
    if (tasks === null || (await namesIfMoreAreNeeded(runtime, series))?.length !== names.length) return;
    if (typeof tasks !== "string") return await db.transaction((tx) => addTasks(tx, series.id, tasks));
    const writingFault = `${series.cast.writer} could not write more tasks. ${tasks}`.replaceAll("\0", "");
    await updateSeries(db, series.id, { writingFault });
  } catch (error) {
    if (!means.signal.aborted) throw error;
  } finally {
    await db.update(seriesTable).set({ writingUntil: null }).where(eq(id, series.id));
  }
}

async function namesIfMoreAreNeeded({ db }: Runtime, series: SeriesRow): Promise<string[] | null> {
  const tasks = await db
    .select({ name: seriesTasks.name, battleId: seriesTasks.battleId })
    .from(seriesTasks)
    .where(eq(seriesTasks.seriesId, series.id))
    .orderBy(asc(seriesTasks.position));
  const needed = tasks.length < series.planned && tasks.every(({ battleId }) => battleId !== null);
  return needed ? tasks.map(({ name }) => name) : null;
}

/** The new tasks, or why there will be no more, or `null` if it should be tried again later. */
async function commission(
  runtime: Runtime,
  series: SeriesRow,
  writer: string,
  names: readonly string[],
  means: Means,
): Promise<StoredTask[] | string | null> {
  const { db, blobs, config } = runtime;
  const all = categoriesOf(config);
  const length = Math.min(BATCH, series.planned - names.length);
  const categories = Array.from({ length }, (_, index) => all[(names.length + index) % all.length] ?? "");
  const account = await accountOf(runtime, db, { memberId: series.memberId, seriesId: series.id });
  try {
    const written = await writeTasks(
      { categories, earlier: names.slice(-REMEMBERED_TASKS) },
      {
        ...means,
        model: await resolveModel(runtime, writer),
        allowance: { money: fromUsd(config.limits.entryUsd), tokens: config.limits.unpricedTokens },
        ledger: createLedger(db, account, { runId: series.id }),
        blobs,
      },
    );
    if (written === NO_MONEY && (await moneyMayCome(runtime, series, account))) return null;
    if (typeof written === "string") return written;
    return await outlastStorageFaults(means, () => storeTasks(runtime, written));
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}

/** Running battles give back what they held and did not use. On the site, tomorrow brings a new daily cap too. */
async function moneyMayCome({ db }: Runtime, series: SeriesRow, account: Account): Promise<boolean> {
  const { free, atMost, cap } = await readRoom(db, account, series.id);
  return free < atMost || (cap !== "series" && series.queue === null);
}
