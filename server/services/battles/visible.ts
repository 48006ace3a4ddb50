import { and, type Column, eq, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { builtOnce } from "#db/prepared.ts";
import { battles } from "#db/schema/battle.ts";
import { MeleeError } from "#lib/errors.ts";
import type { BattleRow } from "../../store/battles.ts";
import { type Context, requireMember, requireReader } from "../context.ts";

export function isOwnerOrAdmin({ viewer }: Context, { memberId }: { memberId: string | null }): boolean {
  return viewer !== null && (viewer.role === "admin" || viewer.id === memberId);
}

/** The condition, for a query over battles or series, that the viewer may see them. */
export function visibleTo(
  { viewer }: Context,
  table: { private: Column; memberId: Column; moderation?: Column },
): SQL | undefined {
  if (viewer?.role === "admin") return undefined;
  const isNotHidden = table.moderation && sql`${table.moderation} is distinct from 'hidden'`;
  return or(
    and(eq(table.private, false), isNotHidden),
    viewer?.id ? eq(table.memberId, viewer.id) : undefined,
  );
}

const ID = z.guid();
const battleById = builtOnce((db) =>
  db
    .select()
    .from(battles)
    .where(eq(battles.id, sql.placeholder("id")))
    .prepare("battle_by_id"),
);

/** The one door to a battle. Someone else's private or hidden one is as absent as one that never was. */
export async function visibleBattle(context: Context, id: string): Promise<BattleRow> {
  requireReader(context);
  const [battle] = ID.safeParse(id).success ? await battleById(context.db).execute({ id }) : [];
  const isPublic = battle && !battle.private && battle.moderation !== "hidden";
  if (battle && (isPublic || isOwnerOrAdmin(context, battle))) return battle;
  throw new MeleeError("not_found", "There is no such battle.");
}

/** A battle that the viewer may change. */
export async function ownBattle(context: Context, id: string): Promise<BattleRow> {
  const battle = await visibleBattle(context, id);
  requireMember(context);
  if (isOwnerOrAdmin(context, battle)) return battle;
  throw new MeleeError("forbidden", "Only the battle's owner or an admin can do this.");
}
