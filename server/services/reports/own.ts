import { and, eq } from "drizzle-orm";
import { battleReports } from "#db/schema/guard.ts";
import { visibleBattle } from "../battles/visible.ts";
import type { Context } from "../context.ts";

export type OwnReport = { status: "signed_out" | "none" | "made" };

/** Whether the viewer has reported a battle. It tells nothing of anyone else's report. */
export async function getOwnReport(context: Context, { id }: { id: string }): Promise<OwnReport> {
  await visibleBattle(context, id);
  const memberId = context.viewer?.id;
  if (!memberId) return { status: "signed_out" };
  const isOwn = and(eq(battleReports.battleId, id), eq(battleReports.memberId, memberId));
  return { status: (await context.db.$count(battleReports, isOwn)) > 0 ? "made" : "none" };
}
