import { isUnfiltered } from "#lib/boards/selection.ts";
import type { Selection } from "#lib/contracts/standings.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Fit } from "#lib/ranking/board.ts";
import { DEFAULT_FIT } from "#lib/ranking/options.ts";
import { observe } from "../../observations.ts";
import { type FittedBoard, keyOf, readFitted, storeBoard } from "../../store/boards.ts";
import type { Source } from "../../store/orderings.ts";
import { readResults, sourceKey } from "../../store/orderings-copy.ts";
import type { Runtime } from "../runtime.ts";
import { fitPacked, tallyResults } from "./tally.ts";

/** Up to this many battles the bootstrap is quick enough to wait for, so a board has it from the start. */
export const SMALL_BOARD = 2000;

/** Each refit may take a thread, so past this many at once a filtered board is refused. */
export const MOST_REFITS = 24;

export function fitOf({ standings, gapVariances }: FittedBoard): Fit {
  const resamples = standings.intervals === "bootstrap" ? DEFAULT_FIT.resamples : 0;
  return { board: standings, resamples, gapVariances };
}

/** Brings a board up to its source's revision. With `refine`, it runs the bootstrap however large the board. */
export async function refitBoard(
  runtime: Runtime,
  source: Source,
  selection: Selection,
  { refine = false, signal }: { refine?: boolean; signal?: AbortSignal } = {},
): Promise<FittedBoard> {
  const stored = await readFitted(runtime.db, source, selection);
  const reusable = stored && (!refine || stored.standings.intervals === "bootstrap") ? stored : undefined;
  if (reusable && reusable.standings.revision >= source.revision) return reusable;

  const startedAt = performance.now();
  const { basis, packed, standingsOf } = await tallyResults(await readResults(runtime, source), selection);
  const resamples = refine || packed.tasks.length <= SMALL_BOARD ? DEFAULT_FIT.resamples : 0;
  const fit =
    reusable?.basis === basis
      ? fitOf(reusable)
      : await fitPacked(packed, { resamples, signal, background: refine });

  const board = { standings: standingsOf(fit), gapVariances: fit.gapVariances, basis };
  await storeBoard(runtime.db, source, selection, board);
  const { intervals, battles } = board.standings;
  observe("board.fitted", { intervals, battles, seconds: (performance.now() - startedAt) / 1000 });
  return board;
}

// Shared by the copies of this module in one process, so that a reader joins the refit that the worker began.
const shared = globalThis as { meleeRefits?: Map<string, Promise<FittedBoard>> };

/** `refitBoard`, with one refit for all who want the same board at once. */
export async function freshBoard(
  runtime: Runtime,
  source: Source,
  selection: Selection,
): Promise<FittedBoard> {
  shared.meleeRefits ??= new Map();
  const refits = shared.meleeRefits;
  const key = `${sourceKey(runtime.databaseUrl, source)} ${keyOf(selection)}`;

  for (let running = refits.get(key); running; running = refits.get(key)) {
    const board = await running;
    if (board.standings.revision >= source.revision) return board;
  }
  if (refits.size >= MOST_REFITS && !isUnfiltered(selection)) {
    throw new MeleeError("unavailable", "Too many boards are being fitted at once. Try again in a moment.");
  }
  const refit = refitBoard(runtime, source, selection).finally(() => refits.delete(key));
  refits.set(key, refit);
  return refit;
}
