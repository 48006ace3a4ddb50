import type { LoggedEvent, TextDelta } from "#lib/contracts/event.ts";
import { type Batch, followEvents } from "../../store/follow-events.ts";
import type { Context } from "../context.ts";
import { visibleBattle } from "./visible.ts";

export type Watch = { id: string; after?: number; deltas?: boolean; signal: AbortSignal };

/** The battle's events after `after`, stored and then live, until it has ended. */
export async function watchBattleInBatches(
  context: Context,
  { id, after = 0, deltas = false, signal }: Watch,
): Promise<AsyncGenerator<Batch>> {
  const battle = await visibleBattle(context, id);
  return followEvents(context, { runId: battle.id, after, deltas, signal });
}

/** The same, one by one. */
export async function watchBattle(
  context: Context,
  watch: Watch,
): Promise<AsyncGenerator<LoggedEvent | TextDelta>> {
  return oneByOne(await watchBattleInBatches(context, watch));
}

async function* oneByOne(batches: AsyncGenerator<Batch>): AsyncGenerator<LoggedEvent | TextDelta> {
  for await (const { arrivals } of batches) yield* arrivals;
}
