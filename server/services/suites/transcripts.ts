import type { LoggedEvent } from "#lib/contracts/event.ts";
import { requireKept } from "#lib/contracts/retention.ts";
import { readEvents } from "../../store/events.ts";
import type { Context } from "../context.ts";
import { readRun } from "./read-run.ts";
import { removalsIn } from "./removals.ts";
import { openTrial, requireInside, visibleRun } from "./visible.ts";

/** The events of every attempt at a trial and at its grading, after the one numbered `after`. */
export async function getTrialTranscript(
  context: Context,
  { id, after }: { id: string; after?: number },
): Promise<LoggedEvent[]> {
  requireKept((await openTrial(context, id)).go, ["conversations"], "This trial has no transcript.");
  return readEvents(context.db, id, { after });
}

/** A run as JSON Lines: each trial that has begun, with its grade and its events. One is in memory at a time. */
export async function exportTranscripts(
  context: Context,
  { id }: { id: string },
): Promise<AsyncGenerator<string>> {
  const row = await visibleRun(context, id);
  requireInside(context, row);
  requireKept(await removalsIn(context.db, row), ["conversations"], "This run has no transcripts.");
  const { suite, model, scenarios } = await readRun(context.db, row, { grades: true });

  async function* lines(): AsyncGenerator<string> {
    for (const { id: scenario, trials } of scenarios) {
      for (const trial of trials) {
        const events = await readEvents(context.db, trial.id);
        if (events.length > 0)
          yield `${JSON.stringify({ run: id, suite, model, scenario, ...trial, events })}\n`;
      }
    }
  }
  return lines();
}
