import { and, eq, isNull, type SQL } from "drizzle-orm";
import type { Transaction } from "#db/client.ts";
import { members, sessions } from "#db/schema/account.ts";
import { battles } from "#db/schema/battle.ts";
import type { ListedMember } from "#lib/contracts/account.ts";
import type { ModerationChange } from "#lib/contracts/moderation.ts";
import type { Reinstate, Suspend } from "#lib/contracts/suspension.ts";
import { MeleeError } from "#lib/errors.ts";
import { recordAction } from "../../store/audit.ts";
import { moderateBattle } from "../battles/moderate.ts";
import { type Context, requireAdmin } from "../context.ts";
import { voidLinksMadeBy } from "./links.ts";
import { getMember } from "./list-members.ts";
import { keepingAnAdmin } from "./member.ts";
import { cancelWorkOf, unlessDeleted } from "./unfinished.ts";

/** A battle's page shows this to anyone, so it is not the admin's reason. It also marks what lifting restores. */
const EXCLUDED_WITH_OWNER = "Its owner was suspended.";

/** Shuts a member out, and cancels what they have running. Asking again changes the reason, and finishes the rest. */
export async function suspendMember(
  context: Context,
  { id, reason, excludeBattles }: Suspend & { id: string },
): Promise<ListedMember> {
  const admin = requireAdmin(context);
  const member = await getMember(context, id);
  await context.db.transaction(async (tx) => {
    await keepingAnAdmin(tx, () => setSuspension(tx, id, reason));
    if (member.id === admin.id)
      throw new MeleeError("conflict", "You cannot suspend yourself. Ask another admin.");
    await tx.delete(sessions).where(eq(sessions.memberId, id));
    await voidLinksMadeBy(tx, member.email);
    await recordAction(tx, admin, { action: "member.suspended", subject: member.email, detail: reason });
  });

  await cancelWorkOf(context, id);
  if (excludeBattles) {
    const counts = and(isNull(battles.moderation), eq(battles.private, false), eq(battles.demo, false));
    await moderateBattlesOf(context, id, counts, { state: "excluded", reason: EXCLUDED_WITH_OWNER });
  }
  return getMember(context, id);
}

/** Lifts a suspension. Their tokens work again; what was cancelled stays so. */
export async function reinstateMember(
  context: Context,
  { id, restoreBattles }: Reinstate & { id: string },
): Promise<ListedMember> {
  const admin = requireAdmin(context);
  const { email, suspension } = await getMember(context, id);
  if (suspension) {
    await context.db.transaction(async (tx) => {
      await setSuspension(tx, id, null);
      await recordAction(tx, admin, { action: "member.reinstated", subject: email });
    });
  }

  if (restoreBattles) {
    const went = and(eq(battles.moderation, "excluded"), eq(battles.moderationReason, EXCLUDED_WITH_OWNER));
    await moderateBattlesOf(context, id, went, { state: null, reason: "Its owner's suspension was lifted." });
  }
  return getMember(context, id);
}

async function setSuspension(tx: Transaction, id: string, reason: string | null): Promise<void> {
  const { count } = await tx
    .update(members)
    .set({ suspendedAt: reason === null ? null : new Date(), suspendedFor: reason })
    .where(eq(members.id, id));
  if (count === 0) throw new MeleeError("not_found", "That member has just deleted their account.");
}

async function moderateBattlesOf(
  context: Context,
  memberId: string,
  which: SQL | undefined,
  change: ModerationChange,
): Promise<void> {
  const theirs = await context.db
    .select({ id: battles.id })
    .from(battles)
    .where(and(eq(battles.memberId, memberId), which));
  for (const { id } of theirs) await moderateBattle(context, { id, ...change }).catch(unlessDeleted);
}
