import { RecentWork } from "#lib/boards/recent.ts";
import { basisOf, type Counted } from "#lib/boards/tally.ts";
import type { Board, BoardKind } from "#lib/contracts/board.ts";
import type { BoardQuery, History, Interval } from "#lib/contracts/standings.ts";
import { keyOf } from "../../store/boards.ts";
import { findSource } from "../../store/orderings.ts";
import { sourceKey } from "../../store/orderings-copy.ts";
import type { Context } from "../context.ts";
import { takeTurn } from "../rate-limit.ts";
import { getBoard } from "./get.ts";
import { selectionFor } from "./selection.ts";
import { fitPacked, packCounted, readCounted } from "./tally.ts";

const MOST_STEPS = 16;
const earlierBoards = new RecentWork<Board>(32 * MOST_STEPS);

type Past = { steps: History["steps"]; earlier: Board[] };

/** Finding a board's steps takes a pass over its battles, and every open page asks after each verdict. */
const pasts = new RecentWork<Past>(8);

// Earlier boards are fitted one at a time, so that no number of readers takes the cores from a new verdict.
let lastFit: Promise<unknown> = Promise.resolve();

/** Multiples of a power of two, so that the steps, and the fits kept for them, stay as battles are added. */
function earlierSteps(battles: number): number[] {
  const stride = 2 ** Math.max(Math.ceil(Math.log2(battles / MOST_STEPS)), 0);
  return Array.from({ length: Math.ceil(battles / stride) - 1 }, (_, index) => (index + 1) * stride);
}

function earlierBoard(key: string, counted: readonly Counted[]): Promise<Board> {
  return earlierBoards.obtain(key, () => {
    const board = lastFit.then(
      async () => (await fitPacked(await packCounted(counted), { resamples: 0 })).board,
    );
    lastFit = Promise.allSettled([board]);
    return board;
  });
}

async function pastOf(
  context: Context,
  boardKey: string,
  counted: readonly Counted[],
  battles: number,
): Promise<Past> {
  const earlier: Board[] = [];
  for (const step of earlierSteps(battles)) {
    const upToStep = counted.slice(0, step);
    // When a battle is taken out, an old one moves up into the step, and that alone need not change its basis.
    const key = `${boardKey} ${basisOf(upToStep)} ${upToStep.at(-1)?.result.revision}`;
    // A history that is being kept up has its first step already.
    if (earlier.length === 0 && !earlierBoards.has(key)) await takeTurn(context, "fit");
    earlier.push(await earlierBoard(key, upToStep));
  }
  const sizes = [...earlier.map((board) => board.battles), battles];
  return {
    earlier,
    steps: sizes.map((size) => ({ battles: size, at: counted[size - 1]?.result.judgedAt ?? null })),
  };
}

function intervalOn(board: Board, model: string): Interval | null {
  const row = board.models.find((candidate) => candidate.model === model);
  return row ? { score: row.score, low: row.low, high: row.high } : null;
}

/** Some models' scores as the board stood at earlier times, with the Hessian's intervals, and as it stands. */
export async function getHistory(
  context: Context,
  { kind, query, models }: { kind: BoardKind; query: BoardQuery; models: readonly string[] },
): Promise<History> {
  const selection = selectionFor(context, kind, query);
  const current = await getBoard(context, kind, query);
  const source = await findSource(context.db, selection.source);
  if (!source || current.battles === 0) return { steps: [], series: [] };

  const boardKey = `${sourceKey(context.databaseUrl, source)} ${keyOf(selection)}`;
  const { steps, earlier } = await pasts.obtain(`${boardKey} ${current.revision}`, async () =>
    pastOf(context, boardKey, await readCounted(context, selection), current.battles),
  );
  const boards = [...earlier, current];
  return {
    steps,
    series: models.map((model) => ({ model, points: boards.map((board) => intervalOn(board, model)) })),
  };
}
