import { isOpenToPublic } from "../../store/open-servers.ts";
import { type Context, requireAdmin } from "../context.ts";
import { type GuardState, guardState } from "./state.ts";

/** `open` is the arena's, and can outlast this server's meeting the guard. */
export type GuardView = GuardState & { open: boolean };

export async function readGuard(context: Context): Promise<GuardView> {
  requireAdmin(context);
  return { ...(await guardState(context)), open: await isOpenToPublic(context.db) };
}
