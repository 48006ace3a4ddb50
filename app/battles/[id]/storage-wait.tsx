import type { ReactNode } from "react";
import type { BattleLog } from "#lib/transcript/log.ts";
import { Notice } from "../../_components/ui/notice.tsx";

/** Says why an entry that has done its work has not ended. */
export function StorageWait({ log }: { log: BattleLog }): ReactNode {
  const attempts = [...log.attempts.values()];
  const latest = new Map(attempts.map(({ events }) => [events[0]?.trialId, events.at(-1)]));
  const waiting = [...latest.values()].find((event) => event?.type === "storage.waiting");
  if (!waiting) return null;
  return (
    <Notice tone="warn" title="Finished work is waiting to be stored.">
      {waiting.reason.replaceAll("`", "")} The wait counts against no entry.
    </Notice>
  );
}
