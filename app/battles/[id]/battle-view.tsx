"use client";

import type { ReactNode } from "react";
import type { Part } from "#lib/contracts/retention.ts";
import { CONVERSATION_PARAMS, FILE_PARAMS } from "#lib/display/review-params.ts";
import type { BattleLog } from "#lib/transcript/log.ts";
import { IfKept } from "../../_components/removal.tsx";
import { Tabs } from "../../_components/ui/tabs.tsx";
import { useUrlState } from "../../_components/url-state.ts";
import { BattleActions } from "./battle-actions.tsx";
import { BattleHeader } from "./battle-header.tsx";
import { BattleNotices } from "./battle-notices.tsx";
import { Conversations } from "./conversations.tsx";
import { Files } from "./files.tsx";
import { useLiveBattle, type ViewedBattle } from "./live-battle.ts";
import { Overview } from "./overview.tsx";
import { RubricTab } from "./rubric-tab.tsx";

type Tab = {
  value: string;
  label: string;
  needs?: Part;
  Panel: (props: { battle: ViewedBattle; log: BattleLog }) => ReactNode;
};

const TABS: [Tab, ...Tab[]] = [
  { value: "overview", label: "Overview", Panel: Overview },
  { value: "rubric", label: "Rubric", Panel: RubricTab },
  { value: "conversations", label: "Conversations", needs: "conversations", Panel: Conversations },
  { value: "files", label: "Files", needs: "files", Panel: Files },
];

export function BattleView({ initial }: { initial: ViewedBattle }): ReactNode {
  const { battle, log, connection, refresh } = useLiveBattle(initial);
  const [chosen] = useUrlState("tab");
  const { value, needs, Panel } = TABS.find((tab) => tab.value === chosen) ?? TABS[0];
  return (
    <>
      <BattleHeader battle={battle} actions={<BattleActions battle={battle} onDone={refresh} />} />
      <BattleNotices battle={battle} log={log} connection={connection} />
      <Tabs
        shallow
        label="Views of the battle"
        param="tab"
        value={value}
        options={TABS}
        clears={["attempt", "verdict", ...CONVERSATION_PARAMS, ...FILE_PARAMS]}
        className="mt-3 mb-5"
      />
      <IfKept removed={battle.removed} part={needs}>
        <Panel battle={battle} log={log} />
      </IfKept>
    </>
  );
}
