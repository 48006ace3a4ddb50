import type { ReactNode } from "react";
import type { BattleStatus } from "#lib/contracts/battle.ts";
import { describeNotRanked } from "#lib/quota/words.ts";
import type { BattleLog } from "#lib/transcript/log.ts";
import { DemoBanner } from "../../_components/demo-banner.tsx";
import { ModerationNotice } from "../../_components/moderation/moderation-notice.tsx";
import { RemovalNotice } from "../../_components/removal.tsx";
import type { Tone } from "../../_components/ui/badge.tsx";
import { LinkButton } from "../../_components/ui/button.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import type { Connection } from "./follow-events.ts";
import type { ViewedBattle } from "./live-battle.ts";
import { StorageWait } from "./storage-wait.tsx";

const CAUSES: Partial<Record<BattleStatus, { tone: Tone; title: string }>> = {
  queued: { tone: "neutral", title: "Waiting." },
  failed: { tone: "bad", title: "No verdict." },
  cancelled: { tone: "neutral", title: "Stopped." },
};

export function BattleNotices({
  battle,
  log,
  connection,
}: {
  battle: ViewedBattle;
  log: BattleLog;
  connection: Connection;
}): ReactNode {
  const { demo, status, cause, notRankedBecause, moderation, checkCase, permissions } = battle;
  const isExplained = demo || moderation || checkCase;
  return (
    <div className="mt-5 space-y-2 empty:hidden">
      {demo && (
        <DemoBanner
          actions={
            <LinkButton size="sm" href="/?source=demo">
              See the demo's boards
            </LinkButton>
          }
        />
      )}
      {cause && (
        <Notice {...CAUSES[status]}>
          {cause}
          {permissions.judgeAgain && " Judging again keeps the rubric and all finished work."}
        </Notice>
      )}
      {moderation && <ModerationNotice moderation={moderation} />}
      {checkCase && (
        <Notice tone="accent" title="A test of the judge.">
          This is the case <code>{checkCase}</code> of <code>melee judge-check</code>. Both entries were
          written in advance, and it is on no board.
        </Notice>
      )}
      {notRankedBecause && !isExplained && <Notice title="Not ranked.">{describeNotRanked(battle)}</Notice>}
      <RemovalNotice removed={battle.removed} stays="Its task, answers, verdict and costs stay." />
      <StorageWait log={log} />
      {connection === "lost" && (
        <Notice tone="warn" title="Reconnecting.">
          This page lost touch with the server. It will catch up by itself.
        </Notice>
      )}
    </div>
  );
}
