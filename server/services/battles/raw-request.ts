import type { Message } from "#lib/contracts/message.ts";
import { requireKept } from "#lib/contracts/retention.ts";
import { readMessages } from "../../store/events.ts";
import { readTrials } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { type RawRequest, rawRequestIn } from "../trials/raw-request.ts";
import { visibleBattle } from "./visible.ts";

export async function getRawRequest(
  context: Context,
  { id, seq }: { id: string; seq: number },
): Promise<RawRequest> {
  const battle = await visibleBattle(context, id);
  requireKept(battle, ["conversations"], "This battle has no requests to show.");
  const historyOf = async (role: string): Promise<Message[]> =>
    role === "judge" ? planningOf(context, id) : [];
  return rawRequestIn(context, { ...battle, historyOf }, seq);
}

async function planningOf({ db }: Context, id: string): Promise<Message[]> {
  const planner = (await readTrials(db, id)).find(({ role }) => role === "planner");
  return planner ? readMessages(db, planner) : [];
}
