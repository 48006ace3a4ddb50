import { type Battle, NOT_RANKED, type QuotaShare } from "../contracts/battle.ts";
import { QUOTA } from "./rule.ts";

export const QUOTA_RULE = `For each model, a member's earliest battles count, up to ${QUOTA.least} or ${QUOTA.percent}% of everyone else's, whichever is more.`;

export const QUOTA_GROWS = "It will count once other members have run enough battles with these models.";

/** Why a battle is not ranked, if it is not. `excluded` with no admin's hand in it is the quota. */
export function describeNotRanked({
  notRankedBecause,
  moderation,
}: Pick<Battle, "notRankedBecause" | "moderation">): string | null {
  if (notRankedBecause !== "excluded" || moderation) return notRankedBecause && NOT_RANKED[notRankedBecause];
  return `It is past its member's quota. ${QUOTA_RULE} ${QUOTA_GROWS} Until then it is on its member's own boards alone.`;
}

/** The models for which one more battle would be past the quota. */
export function usedUp(shares: readonly QuotaShare[]): QuotaShare[] {
  return shares.filter(({ used, allowed }) => used >= allowed);
}
