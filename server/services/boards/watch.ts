import { setTimeout as sleep } from "node:timers/promises";
import { stampOf } from "#lib/boards/stamp.ts";
import { Turns } from "#lib/boards/turns.ts";
import type { BoardQuery } from "#lib/contracts/standings.ts";
import { BOARDS_TOPIC } from "../../store/boards.ts";
import { ORDERINGS_TOPIC } from "../../store/orderings.ts";
import type { Context } from "../context.ts";
import { getBothBoards } from "./get.ts";

/** A page that is told of a change asks to be rendered again, so a crowd is told a few at a time. */
const PACE = { everyMs: 200, atOnce: 10 };
const turnsOf = new WeakMap<Context["notices"], Turns>();

async function waitForTurn({ notices }: Context, signal: AbortSignal): Promise<void> {
  const turns = turnsOf.get(notices) ?? new Turns(PACE);
  turnsOf.set(notices, turns);
  const wait = signal.aborted ? 0 : turns.take(performance.now());
  if (wait > 0) await sleep(wait, undefined, { signal }).catch(() => {});
}

/** Gives the boards' stamp now, and again at each change, once they are refitted and quick to read. */
export async function* watchBoards(
  context: Context,
  query: BoardQuery,
  signal: AbortSignal,
): AsyncGenerator<string> {
  let changed = Promise.withResolvers<void>();
  const wake = (): void => changed.resolve();
  const unlisten = await Promise.all(
    [ORDERINGS_TOPIC, BOARDS_TOPIC].map((topic) => context.notices.listen(topic, wake)),
  );
  signal.addEventListener("abort", wake);
  try {
    for (let last = ""; !signal.aborted; await waitForTurn(context, signal)) {
      // Renewed before the read, so that a burst during it wakes the loop once and nothing is missed.
      changed = Promise.withResolvers();
      const stamp = stampOf(await getBothBoards(context, query, "current"));
      if (stamp !== last) yield stamp;
      last = stamp;
      await changed.promise;
    }
  } finally {
    signal.removeEventListener("abort", wake);
    for (const stop of unlisten) stop();
  }
}
