import { and, count, countDistinct, desc, eq, inArray, lte, min, sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import { battles } from "#db/schema/battle.ts";
import { battleReports } from "#db/schema/guard.ts";
import type { ReportedBattle, ReportQueue } from "#lib/contracts/battle-report.ts";
import { titleOf } from "#lib/display/text.ts";
import { IS_OPEN } from "../../store/battle-reports.ts";
import { type Context, requireAdmin } from "../context.ts";

const MOST_BATTLES = 50;
const MOST_REPORTS_EACH = 10;

export async function countReportedBattles(context: Context): Promise<number> {
  requireAdmin(context);
  const [row] = await context.db
    .select({ battles: countDistinct(battleReports.battleId) })
    .from(battleReports)
    .where(IS_OPEN);
  return row?.battles ?? 0;
}

/** The battles with open reports: the most reported first, and then those that have waited longest. */
export async function listReportedBattles(context: Context): Promise<ReportQueue> {
  const admin = requireAdmin(context);
  const rows = await context.db
    .select({
      id: battles.id,
      task: sql<string>`left(${battles.task}, 500)`,
      state: battles.moderation,
      reason: battles.moderationReason,
      owner: { id: members.id, email: members.email, role: members.role, suspendedAt: members.suspendedAt },
      count: count(),
    })
    .from(battleReports)
    .innerJoin(battles, eq(battles.id, battleReports.battleId))
    .leftJoin(members, eq(members.id, battles.memberId))
    .where(IS_OPEN)
    .groupBy(battles.id, members.id)
    .orderBy(desc(count()), min(battleReports.id))
    .limit(MOST_BATTLES);
  const ids = rows.map(({ id }) => id);
  const reports = await readEarliest(context.db, ids);

  const listed = rows.map(({ id, task, state, reason, owner, count }): ReportedBattle => {
    // An owner never learns who reported them, even if they are an admin.
    const isOwn = owner !== null && owner.id === admin.id;
    return {
      id,
      title: titleOf(task),
      owner: owner && {
        id: owner.id,
        email: owner.email,
        admin: owner.role === "admin",
        suspended: owner.suspendedAt !== null,
      },
      moderation: state && { state, reason: reason ?? "" },
      count,
      reports: (reports.get(id) ?? []).map((report) => (isOwn ? { ...report, reporter: null } : report)),
    };
  });
  return { battles: listed, total: await countReportedBattles(context) };
}

async function readEarliest(
  db: Database,
  battleIds: string[],
): Promise<Map<string, ReportedBattle["reports"]>> {
  const { id, battleId, memberId, reason, note, createdAt } = battleReports;
  const place = sql<number>`row_number() over (partition by ${battleId} order by ${id})`.as("place");
  const open = db
    .select({ id, place })
    .from(battleReports)
    .where(and(IS_OPEN, inArray(battleId, battleIds)))
    .as("open");
  const rows = await db
    .select({ battleId, reason, note, createdAt, reporter: members.email })
    .from(battleReports)
    .innerJoin(open, eq(open.id, id))
    .innerJoin(members, eq(members.id, memberId))
    .where(lte(open.place, MOST_REPORTS_EACH))
    .orderBy(id);

  const byBattle = new Map<string, ReportedBattle["reports"]>(battleIds.map((each) => [each, []]));
  for (const { battleId, createdAt, ...report } of rows) {
    byBattle.get(battleId)?.push({ ...report, at: createdAt.toISOString() });
  }
  return byBattle;
}
