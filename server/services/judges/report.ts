import { Aging } from "#lib/boards/aging.ts";
import { Recent } from "#lib/boards/recent.ts";
import type { JudgesQuery, JudgesReport } from "#lib/contracts/judges.ts";
import { measureJudges } from "../../engine/judges-report/records.ts";
import { readJudgeFailures } from "../../store/judge-failures.ts";
import { findSource, type Source } from "../../store/orderings.ts";
import { readResults, sourceKey } from "../../store/orderings-copy.ts";
import { readVotes } from "../../store/votes.ts";
import type { Freshness } from "../boards/get.ts";
import { SMALL_BOARD } from "../boards/refit.ts";
import { type Context, requireReader } from "../context.ts";
import type { Runtime } from "../runtime.ts";

/** On a large arena one more verdict moves no figure, so a report this young is given as it is. */
const FRESH_ENOUGH_MS = 60_000;
const MOST_REPORTS = 4;

// Shared by the copies of this module in one process.
const shared = globalThis as { meleeJudgesReports?: Recent<Aging<JudgesReport>> };

/** Every judge's record on a source's public battles. It is the same for every viewer. */
export async function getJudgesReport(
  context: Context,
  query: JudgesQuery,
  freshness: Freshness = "current",
): Promise<JudgesReport> {
  requireReader(context);
  const source = await findSource(context.db, query.source);
  const make = (): Promise<JudgesReport> => measure(context, query.source, source);
  if (!source || source.revision <= SMALL_BOARD) return make();

  shared.meleeJudgesReports ??= new Recent(MOST_REPORTS);
  const kept = shared.meleeJudgesReports.obtain(
    sourceKey(context.databaseUrl, source),
    () => new Aging(FRESH_ENOUGH_MS),
  );
  if (freshness === "current") return kept.fresh(make);
  return kept.prompt(make, (error) => context.log.warn({ err: error }, "The judges could not be measured."));
}

/** A judge that has only ever failed has no source yet, and is still reported. */
async function measure(runtime: Runtime, name: string, source: Source | undefined): Promise<JudgesReport> {
  const measuredAt = new Date().toISOString();
  const [snapshot, votes, failed] = await Promise.all([
    source && readResults(runtime, source),
    readVotes(runtime),
    readJudgeFailures(runtime.db, name),
  ]);
  const judges = await measureJudges(
    snapshot?.results ?? [],
    ({ battleId }) => votes.get(battleId ?? "")?.consensus,
    failed,
  );
  return { source: name, measuredAt, judges };
}
