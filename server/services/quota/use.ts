import { createHmac } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { Queryable, Transaction } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import { quotaUses } from "#db/schema/guard.ts";
import type { QuotaShare } from "#lib/contracts/battle.ts";
import { notRankedBecause } from "#lib/judging/not-ranked.ts";
import { mailboxOf } from "#lib/quota/mailbox.ts";
import { usedUp } from "#lib/quota/words.ts";
import type { BattleRow } from "../../store/battles.ts";
import { isOpenToPublic } from "../../store/open-servers.ts";
import { readShares } from "../../store/quota.ts";
import { deriveKey } from "../../store/secret.ts";
import { playerOf, type Terms } from "../battles/terms.ts";
import type { Runtime } from "../runtime.ts";

type Draft = Pick<BattleRow, "memberId" | "private">;

/**
 * Whose quota a battle would use, and how that stands. It is `null` where the quota is not in force, for an admin,
 * and for a battle that is known beforehand not to count.
 */
export async function quotaFor(
  runtime: Runtime,
  db: Queryable,
  { memberId, private: isPrivate }: Draft,
  { contestants, judge, tightLimits }: Terms,
): Promise<{ holder: string; shares: QuotaShare[] } | null> {
  const players = { judge: playerOf(judge), contestants: contestants.map(playerOf) };
  if (memberId === null || notRankedBecause({ private: isPrivate, tightLimits, ...players })) return null;
  if (!runtime.config.site.quota && !(await isOpenToPublic(db))) return null;
  const [member] = await db
    .select({ email: members.email })
    .from(members)
    .where(and(eq(members.id, memberId), eq(members.role, "member")));
  if (!member) return null;

  const holder = holderOf(runtime, member.email);
  const models = contestants.map(({ identity }) => identity);
  return { holder, shares: await readShares(db, holder, models) };
}

/** For a battle that this transaction has just stored, under the spending lock. */
export async function takeFromQuota(
  runtime: Runtime,
  tx: Transaction,
  battle: BattleRow,
  terms: Terms,
): Promise<void> {
  const quota = await quotaFor(runtime, tx, battle, terms);
  if (!quota) return;
  await tx.insert(quotaUses).values({
    number: battle.number,
    battleId: battle.id,
    holder: quota.holder,
    models: quota.shares.map(({ model }) => model),
    past: usedUp(quota.shares).length > 0,
  });
}

/** By mailbox, so that neither a new account at the same address nor another spelling of it starts afresh. */
function holderOf({ secret }: Runtime, email: string): string {
  return createHmac("sha256", deriveKey(secret, "quota"))
    .update(mailboxOf(email))
    .digest()
    .toString("base64url", 0, 16);
}
