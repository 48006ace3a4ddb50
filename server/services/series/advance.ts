import { and, asc, desc, eq, isNull } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { battles } from "#db/schema/battle.ts";
import { series as seriesTable, seriesTasks } from "#db/schema/series.ts";
import { hasEnded } from "#lib/contracts/battle.ts";
import { isMeleeError } from "#lib/errors.ts";
import { type SeriesRow, updateSeries } from "../../store/series.ts";
import { lockSpend, readRoom } from "../../store/spend.ts";
import { accountOf, fitsInTurn, holdFor, shortfall } from "../battles/admit.ts";
import { createBattle, type NewBattle } from "../battles/create.ts";
import { forecastCost } from "../battles/estimate.ts";
import type { Runtime } from "../runtime.ts";
import { termsFor } from "./line-up.ts";

/** Few at once, so that other members get their turn, and each estimate knows what the last battles cost. */
const MOST_AT_ONCE = 3;
const MOST_FAILURES_IN_A_ROW = 3;
const WAITING = "A daily spending cap has run out. It will go on after midnight UTC.";

type Next = typeof seriesTasks.$inferSelect;
type Progress = { started: number; open: number; failing: string | null; next: Next | undefined };

/** Starts as many of a series' battles as may run now, and ends the series when it is over. */
export async function advanceSeries(runtime: Runtime, series: SeriesRow): Promise<void> {
  const { db } = runtime;
  while (true) {
    const { started, open, failing, next } = await progressOf(db, series.id);
    if (failing || !next) {
      if (open > 0) return;
      if (failing) return stop(db, series, `Its last ${MOST_FAILURES_IN_A_ROW} battles failed. ${failing}`);
      if (series.writingFault) return stop(db, series, series.writingFault);
      if (started >= series.planned) await updateSeries(db, series.id, { status: "finished", cause: null });
      return;
    }
    // The first battle runs alone, since until it ends the estimate is only a guess.
    if (open >= (started > open ? MOST_AT_ONCE : 1)) return;

    const draft = await draftOf(runtime, series, next).catch((error: unknown) => {
      if (!isMeleeError(error)) throw error;
      return error.message;
    });
    if (typeof draft === "string") return open > 0 ? undefined : stop(db, series, draft);
    if (!(await db.transaction((tx) => startIfItFits(runtime, tx, series.id, { next, draft })))) return;
  }
}

async function progressOf(db: Queryable, seriesId: string): Promise<Progress> {
  const [next] = await db
    .select()
    .from(seriesTasks)
    .where(and(eq(seriesTasks.seriesId, seriesId), isNull(seriesTasks.battleId)))
    .orderBy(asc(seriesTasks.position))
    .limit(1);
  const started = await db
    .select({ status: battles.status, cause: battles.cause })
    .from(battles)
    .where(eq(battles.seriesId, seriesId))
    .orderBy(desc(battles.number));

  const ended = started.filter(({ status }) => hasEnded(status));
  const failures = ended.slice(0, MOST_FAILURES_IN_A_ROW).filter(({ status }) => status === "failed");
  const failing = failures.length === MOST_FAILURES_IN_A_ROW ? (failures[0]?.cause ?? null) : null;
  return { started: started.length, open: started.length - ended.length, failing, next };
}

async function draftOf(
  runtime: Runtime,
  series: SeriesRow,
  { task, files, position }: Next,
): Promise<NewBattle> {
  const terms = await termsFor(runtime, series.cast, position);
  const { total: estimate } = await forecastCost(runtime, terms, task.length);
  const { id: seriesId, memberId } = series;
  return {
    memberId,
    seriesId,
    task,
    files,
    terms,
    estimate,
    private: series.private,
    assigned: series.kind === "seed",
  };
}

/** A series' battle never waits for money: it is not made until its hold fits. */
async function startIfItFits(
  runtime: Runtime,
  tx: Transaction,
  seriesId: string,
  { next, draft }: { next: Next; draft: NewBattle },
): Promise<boolean> {
  await lockSpend(tx);
  const [series] = await tx.select().from(seriesTable).where(eq(seriesTable.id, seriesId));
  const progress = await progressOf(tx, seriesId);
  // Another worker may have got here first, or its owner may have cancelled it.
  if (series?.status !== "running" || progress.next?.position !== next.position) return false;

  const account = await accountOf(runtime, tx, { memberId: series.memberId, seriesId });
  const room = await readRoom(tx, account, seriesId);
  const needed = holdFor(draft.estimate);
  if (!(await fitsInTurn(tx, account, room, { id: seriesId, needed }))) {
    const cause = progress.open === 0 ? shortfall(needed, room) : null;
    // On the site, a daily cap only makes it wait for tomorrow. A command does not keep its user that long.
    const canWait =
      series.queue === null && room.cap !== "series" && needed <= (account.caps[room.cap] ?? 0n);
    if (cause && !canWait) await stop(tx, series, cause);
    else if (cause && series.cause === null) await updateSeries(tx, seriesId, { cause: WAITING });
    return false;
  }

  const battleId = await createBattle(runtime, tx, { ...draft, queue: series.queue ?? undefined });
  await tx
    .update(seriesTasks)
    .set({ battleId })
    .where(and(eq(seriesTasks.seriesId, seriesId), eq(seriesTasks.position, next.position)));
  return updateSeries(tx, seriesId, { cause: null });
}

async function stop(db: Queryable, series: SeriesRow, cause: string): Promise<void> {
  await updateSeries(db, series.id, { status: "stopped", cause });
}
