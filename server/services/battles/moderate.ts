import { eq } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import type { AuditedAction } from "#lib/contracts/audit.ts";
import { type ModerationChange, moderationChangeSchema } from "#lib/contracts/moderation.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { MeleeError } from "#lib/errors.ts";
import { onBattle, recordAction } from "../../store/audit.ts";
import { closeReports } from "../../store/battle-reports.ts";
import { lockBattle } from "../../store/battles.ts";
import { setExclusion, withExclusion } from "../../store/exclusion.ts";
import { isPastQuota } from "../../store/quota.ts";
import { type Context, requireAdmin } from "../context.ts";
import { stopBattle } from "./cancel.ts";
import { type BattleView, getBattle } from "./get.ts";
import { visibleBattle } from "./visible.ts";

/** Hides a battle, excludes it from the boards or, with no state, restores it. Hiding one that runs cancels it. */
export async function moderateBattle(
  context: Context,
  { id, ...input }: ModerationChange & { id: string },
): Promise<BattleView> {
  const { demo } = await visibleBattle(context, id);
  const admin = requireAdmin(context);
  const { state, reason } = parseInput(moderationChangeSchema, input);
  if (demo) throw new MeleeError("conflict", "A battle of the demo counts for nothing. Delete it instead.");

  await context.db.transaction(async (tx) => {
    const battle = await lockBattle(tx, id);
    if (!battle || battle.moderation === state) return;
    if (state === "hidden") await stopBattle(tx, battle);
    await tx
      .update(battles)
      .set({
        moderation: state,
        moderationReason: state && reason,
        notRankedBecause: battle.verdict
          ? withExclusion(battles.notRankedBecause, state !== null || (await isPastQuota(tx, id)))
          : undefined,
      })
      .where(eq(battles.id, id));
    const action: AuditedAction = `battle.${state ?? "restored"}`;
    await recordAction(tx, admin, { action, ...onBattle(id), detail: reason });
    if (state !== null) await closeReports(tx, id);
    await setExclusion(tx, id, state && reason);
  });
  return getBattle(context, { id });
}
