import { battleReports } from "#db/schema/guard.ts";
import { type Report, reportSchema } from "#lib/contracts/battle-report.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { MeleeError } from "#lib/errors.ts";
import { type BattleRow, lockBattle } from "../../store/battles.ts";
import { requireAccount } from "../accounts/member.ts";
import { visibleBattle } from "../battles/visible.ts";
import type { Context } from "../context.ts";
import { takeTurn } from "../rate-limit.ts";

/** A visitor gets `null` too: they can report once they have signed in. */
export function whyNoReport({ viewer }: Context, battle: BattleRow): string | null {
  if (battle.demo || battle.checkCase !== null)
    return "Melee wrote this battle itself, so it takes no reports.";
  if (viewer?.id && viewer.id === battle.memberId)
    return "This battle is your own. You can delete it instead.";
  return null;
}

/** The viewer's id, if they may report the battle. */
export async function requireReporter(context: Context, id: string): Promise<string> {
  const battle = await visibleBattle(context, id);
  const memberId = requireAccount(context);
  const refusal = whyNoReport(context, battle);
  if (refusal) throw new MeleeError("conflict", refusal);
  return memberId;
}

/** Puts a battle before the admins. Nothing happens to it until one of them decides, however many report it. */
export async function reportBattle(
  context: Context,
  { id, ...input }: Report & { id: string },
): Promise<{ reported: string }> {
  const memberId = await requireReporter(context, id);
  const report = parseInput(reportSchema, input);
  await takeTurn(context, "report");
  await context.db.transaction(async (tx) => {
    if (!(await lockBattle(tx, id))) throw new MeleeError("not_found", "There is no such battle.");
    const { count } = await tx
      .insert(battleReports)
      .values({ battleId: id, memberId, ...report })
      .onConflictDoNothing();
    if (count === 0) throw new MeleeError("conflict", "You have reported this battle already.");
  });
  return { reported: id };
}
