import type { ReactNode } from "react";
import type { QuotaShare } from "#lib/contracts/battle.ts";
import { plural } from "#lib/display/number.ts";
import { QUOTA_GROWS, QUOTA_RULE, usedUp } from "#lib/quota/words.ts";
import { Notice } from "./ui/notice.tsx";

/** Tells a member, before they spend, how many more battles of a line-up will count. */
export function QuotaNotice({ shares }: { shares: readonly QuotaShare[] }): ReactNode {
  const spent = usedUp(shares);
  if (spent.length === 0) {
    const left = Math.min(...shares.map(({ used, allowed }) => allowed - used));
    return (
      <p className="text-faint text-xs" title={QUOTA_RULE}>
        Your quota has room on the public boards for {plural(left, "more battle")} with these models. A
        cancelled one uses it too.
      </p>
    );
  }
  return (
    <Notice tone="warn" title="It will not be ranked yet." className="text-xs leading-5">
      You have used your quota for{" "}
      {spent.map(({ model, used, allowed }) => `${model} (${used} of ${allowed})`).join(", ")}. {QUOTA_GROWS}{" "}
      Your own boards take it now.
    </Notice>
  );
}
