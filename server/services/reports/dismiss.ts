import { plural } from "#lib/display/number.ts";
import { onBattle, recordAction } from "../../store/audit.ts";
import { closeReports } from "../../store/battle-reports.ts";
import { lockBattle } from "../../store/battles.ts";
import { visibleBattle } from "../battles/visible.ts";
import { type Context, requireAdmin } from "../context.ts";

/** Closes a battle's open reports, and leaves the battle as it is. */
export async function dismissReports(
  context: Context,
  { id }: { id: string },
): Promise<{ dismissed: number }> {
  await visibleBattle(context, id);
  const admin = requireAdmin(context);
  return context.db.transaction(async (tx) => {
    await lockBattle(tx, id);
    const dismissed = await closeReports(tx, id);
    const detail = `${plural(dismissed, "report")}.`;
    if (dismissed > 0) await recordAction(tx, admin, { action: "battle.cleared", ...onBattle(id), detail });
    return { dismissed };
  });
}
