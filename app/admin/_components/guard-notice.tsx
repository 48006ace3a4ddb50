import type { ReactNode } from "react";
import { QUOTA_RULE } from "#lib/quota/words.ts";
import type { Context } from "#server/services/context.ts";
import { readGuard } from "#server/services/guard/read.ts";
import { Notice } from "../../_components/ui/notice.tsx";

/** Whether the arena is open to the public and, if it was meant to be, what keeps it shut. */
export async function GuardNotice({ context }: { context: Context }): Promise<ReactNode> {
  const guard = await readGuard(context);
  if (guard.status !== "unmet") {
    return (
      guard.open && (
        <Notice tone="good" title="This arena is open to the public." className="mb-6">
          Members are offered only models that have a price. {QUOTA_RULE}
        </Notice>
      )
    );
  }

  return (
    <Notice tone="warn" title="Sign-up is by invitation." className="mb-6">
      To open it to anyone at this public address, mend what follows and restart Melee.
      {guard.open && " It was open before, so until then no worker with these settings runs a trial."}
      <ul className="mt-2 list-disc space-y-1 pl-4">
        {guard.gaps.map(({ safeguard, problem, fix }) => (
          <li key={safeguard}>
            <span className="font-medium">{problem}</span> {fix}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
