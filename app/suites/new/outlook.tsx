import type { ReactNode } from "react";
import { plural } from "#lib/display/number.ts";
import type { ProfileSize } from "#server/services/suites/describe.ts";
import { Notice } from "../../_components/ui/notice.tsx";

type OutlookProps = {
  profile: ProfileSize | undefined;
  trials: number;
  harness: string;
  holdout: boolean;
  /** The chosen models that have no price. */
  unpriced: string[];
};

/** What a run will do, and who will see it. */
export function Outlook({ profile, trials, harness, holdout, unpriced }: OutlookProps): ReactNode {
  const skipped = harness === "openclaw" ? 0 : (profile?.native ?? 0);
  return (
    <>
      <p className="text-muted">
        {profile && (
          <strong className="font-semibold text-ink">
            {plural((profile.scenarios - skipped) * trials, "trial")} in all.{" "}
          </strong>
        )}
        It stops at the budget, and can be continued.{" "}
        {holdout
          ? "Its scores are public, and all else is for admins."
          : "Anyone who can read this site can read its scores and its work."}
      </p>
      {skipped > 0 && (
        <Notice tone="warn">
          Only OpenClaw can run {plural(skipped, "scenario")} of these, so this run will be partial.
        </Notice>
      )}
      {unpriced.map((id) => (
        <Notice key={id} tone="warn">
          {id} has no price, so the budget cannot hold its calls unless its provider says what each cost.
        </Notice>
      ))}
    </>
  );
}
