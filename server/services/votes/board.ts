import { Aging } from "#lib/boards/aging.ts";
import { Recent, RecentWork } from "#lib/boards/recent.ts";
import { basisOf, Tally } from "#lib/boards/tally.ts";
import type { Selection } from "#lib/contracts/standings.ts";
import type { VotesBoard, VotesQuery } from "#lib/contracts/vote.ts";
import type { Fit } from "#lib/ranking/board.ts";
import { DEFAULT_FIT } from "#lib/ranking/options.ts";
import { keyOf } from "../../store/boards.ts";
import { findSource, type Source } from "../../store/orderings.ts";
import { readResults, sourceKey } from "../../store/orderings-copy.ts";
import { readVotes } from "../../store/votes.ts";
import { type Freshness, NO_FIT } from "../boards/get.ts";
import { SMALL_BOARD } from "../boards/refit.ts";
import { selectionFor } from "../boards/selection.ts";
import { fitPacked, inSlices, packCounted } from "../boards/tally.ts";
import type { Context } from "../context.ts";
import type { Runtime } from "../runtime.ts";

const MOST_FITS = 32;
/** Finding the voted battles takes a pass over every result, so on a large arena a page does so this seldom. */
const FRESH_ENOUGH_MS = 60_000;

// Shared by the copies of this module in one process.
const shared = globalThis as {
  meleeVoteFits?: RecentWork<Fit>;
  meleeVotesBoards?: Recent<Aging<VotesBoard>>;
};

/** The performance board's battles and fit, with the voters' order in place of the judge's. */
export async function getVotesBoard(
  context: Context,
  query: VotesQuery,
  freshness: Freshness = "current",
): Promise<VotesBoard> {
  const selection = selectionFor(context, "performance", query);
  const source = await findSource(context.db, selection.source);
  const make = (): Promise<VotesBoard> => fitVotes(context, source, selection);
  if (freshness === "current" || !source || source.revision <= SMALL_BOARD) return make();

  shared.meleeVotesBoards ??= new Recent(MOST_FITS);
  return shared.meleeVotesBoards
    .obtain(`${sourceKey(context.databaseUrl, source)} ${keyOf(selection)}`, () => new Aging(FRESH_ENOUGH_MS))
    .prompt(make, (error) => context.log.warn({ err: error }, "A board could not be refitted."));
}

async function fitVotes(
  runtime: Runtime,
  source: Source | undefined,
  selection: Selection,
): Promise<VotesBoard> {
  const byBattle = await readVotes(runtime);
  const tally = new Tally(selection);
  let votes = 0;
  const results = source && byBattle.size > 0 ? (await readResults(runtime, source)).results : [];
  await inSlices(results, (result) => {
    const voted = byBattle.get(result.battleId ?? "");
    if (!voted) return;
    const before = tally.counted.length;
    tally.add({ ...result, performance: voted.consensus });
    if (tally.counted.length > before) votes += voted.rankings.length;
  });

  const { counted } = tally;
  const resamples = counted.length <= SMALL_BOARD ? DEFAULT_FIT.resamples : 0;
  const key = JSON.stringify([runtime.databaseUrl, selection, basisOf(counted), votes]);
  shared.meleeVoteFits ??= new RecentWork(MOST_FITS);
  const fit =
    votes === 0
      ? NO_FIT
      : await shared.meleeVoteFits.obtain(key, async () =>
          fitPacked(await packCounted(counted), { resamples }),
        );
  const { battles, models, intervals } = tally.standingsAt(0)(fit);
  return { kind: "votes", source: selection.source, battles, votes, models, intervals };
}
