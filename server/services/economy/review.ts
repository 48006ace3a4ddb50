import type { DayPlace } from "#lib/contracts/economy.ts";
import type { LoggedTrialEvent } from "#lib/contracts/event.ts";
import { requireKept } from "#lib/contracts/retention.ts";
import { readEvents } from "../../store/events.ts";
import type { Context } from "../context.ts";
import { imageIn, type OpenImage } from "../trials/image.ts";
import { type RawRequest, rawRequestIn } from "../trials/raw-request.ts";
import type { StoredWorkspace } from "../workspaces/workspace.ts";
import { trialWithId, visibleDay } from "./day.ts";
import { visibleEconomy } from "./visible.ts";

const NO_FILES = "This day has no files to show.";

/** The latest attempt at playing a day or, for `judge`, at judging it. It is empty until that has begun. */
export async function getDayTranscript(
  context: Context,
  { of = "agent", ...place }: DayPlace & { of?: "agent" | "judge" },
): Promise<LoggedTrialEvent[]> {
  const { day } = await visibleDay(context, place);
  requireKept(day, ["conversations"], "This day has no transcript.");
  const trial = await trialWithId(context.db, of === "judge" ? day.gradingId : day.trialId);
  if (!trial) return [];
  const events = await readEvents(context.db, trial.runId, { trialIds: [trial.id], attempt: trial.attempt });
  return events.filter((event) => "trialId" in event);
}

/** All that the agent left, handed in or not. */
export async function openDayWorkspace(context: Context, place: DayPlace): Promise<StoredWorkspace> {
  const { day, wallet } = await visibleDay(context, place);
  requireKept(day, ["files"], NO_FILES);
  const trial = await trialWithId(context.db, day.trialId);
  return {
    name: `agent-${wallet.seat}-day-${day.day}`,
    files: trial?.work?.artifacts ?? [],
    holder: trial ? { kind: "trial", id: trial.id } : null,
  };
}

/** The task's own files. */
export async function openDayInputs(context: Context, place: DayPlace): Promise<StoredWorkspace> {
  const { day, task } = await visibleDay(context, place);
  requireKept(day, ["files"], NO_FILES);
  return { name: `task-${task.position}`, files: task.files, holder: null };
}

export async function getEconomyRawRequest(
  context: Context,
  { id, seq }: { id: string; seq: number },
): Promise<RawRequest> {
  return rawRequestIn(context, await visibleEconomy(context, id), seq);
}

export async function openEconomyImage(
  context: Context,
  { id, sha256 }: { id: string; sha256: string },
): Promise<OpenImage> {
  return imageIn(context, (await visibleEconomy(context, id)).id, sha256);
}
