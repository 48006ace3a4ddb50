import type { LoggedEvent } from "#lib/contracts/event.ts";
import { requireKept } from "#lib/contracts/retention.ts";
import { MeleeError } from "#lib/errors.ts";
import { readEvents } from "../../store/events.ts";
import { readTrials, type TrialRow } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { visibleBattle } from "./visible.ts";

export function entryLabelled(trials: readonly TrialRow[], label: string): TrialRow {
  const entry = trials.find((trial) => trial.label === label.toUpperCase());
  if (entry) return entry;
  throw new MeleeError("not_found", `This battle has no entry ${JSON.stringify(label)}.`);
}

/** Every attempt's events, for the entry with this label, or for the judge if there is none. */
export async function getTranscript(
  context: Context,
  { id, label }: { id: string; label?: string },
): Promise<LoggedEvent[]> {
  requireKept(await visibleBattle(context, id), ["conversations"], "This battle has no transcripts.");
  const trials = await readTrials(context.db, id);
  const wanted =
    label === undefined ? trials.filter(({ role }) => role !== "contestant") : [entryLabelled(trials, label)];
  return readEvents(context.db, id, { trialIds: wanted.map((trial) => trial.id) });
}
