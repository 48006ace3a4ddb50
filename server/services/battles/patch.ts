import { Readable } from "node:stream";
import { requireKept } from "#lib/contracts/retention.ts";
import { OUTCOMES } from "#lib/contracts/trial.ts";
import type { PatchSummary } from "#lib/contracts/workspace.ts";
import { MeleeError } from "#lib/errors.ts";
import { type Changes, kindOf } from "#lib/submission/changes.ts";
import { readChanges } from "../../engine/workspace/changes.ts";
import { writePatch } from "../../engine/workspace/patch.ts";
import { readTrials } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { entryLabelled } from "./transcript.ts";
import { visibleBattle } from "./visible.ts";

type Which = { id: string; label: string };

async function changesFor(context: Context, { id, label }: Which): Promise<Changes> {
  const battle = await visibleBattle(context, id);
  requireKept(battle, ["files"], "This battle has no patches.");
  const { work, outcome } = entryLabelled(await readTrials(context.db, id), label);
  // An entry that was left out has no files, which would read as having deleted them all.
  if (!work || !outcome || !OUTCOMES[outcome].counted) {
    const why = outcome ? "its work was not kept" : "it has not ended yet";
    throw new MeleeError("conflict", `Entry ${label.toUpperCase()} has no patch: ${why}.`);
  }
  return readChanges(battle.files, work, context.blobs);
}

/** What is in an entry's patch, and what is not. */
export async function describePatch(context: Context, which: Which): Promise<PatchSummary> {
  const { changes, leftOut } = await changesFor(context, which);
  return { files: changes.map((change) => ({ path: change.path, change: kindOf(change) })), leftOut };
}

/** An entry's work as a patch against the attached files. It is empty if nothing changed. */
export async function openPatch(
  context: Context,
  which: Which,
): Promise<{ name: string; content: Readable }> {
  const { changes } = await changesFor(context, which);
  return {
    name: `${which.id.slice(0, 8)}-${which.label.toUpperCase()}.patch`,
    content: Readable.from(writePatch(changes, context.blobs), { objectMode: false }),
  };
}
