import { Paperclip } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Battle, Entry } from "#lib/contracts/battle.ts";
import { battleUrl, inLabelOrder } from "#lib/display/battle.ts";
import { hasWork } from "#lib/display/checks.ts";
import { ATTACHED } from "#lib/display/evidence.ts";
import type { Workspace } from "#lib/display/workspace.ts";
import { FileBrowser } from "../../_components/files/file-browser.tsx";
import { useUrlState } from "../../_components/url-state.ts";
import { AgentList, chosenEntry } from "./agent-list.tsx";
import { LabelTag } from "./entry-name.tsx";

const THE_ATTACHED = {
  agent: ATTACHED,
  name: (
    <>
      <LabelTag>
        <Paperclip />
      </LabelTag>
      <span className="font-medium">Attached to the task</span>
    </>
  ),
};

function workspacesOf({ id, files, entries }: Battle): { attached: Workspace; left: Workspace[] } {
  return {
    attached: { id: ATTACHED, name: "As attached", files, url: battleUrl(id) },
    left: inLabelOrder(entries).map(({ label, model, artifacts, skipped }) => ({
      id: label,
      name: `${label} · ${model}`,
      files: artifacts,
      url: `${battleUrl(id)}/entries/${label}`,
      skipped,
    })),
  };
}

function whyEmpty(entry: Entry | null): string {
  if (!entry) return "The task came with no files. Choose an entry to see what it made.";
  if (!entry.outcome) return "An entry's files appear when it ends. Until then, follow its conversation.";
  if (!hasWork(entry))
    return "It was stopped before its files were copied out. Its conversation shows what it did.";
  return "It left its workspace empty. Its answer is on the overview.";
}

export function Files({ battle }: { battle: Battle }): ReactNode {
  const [chosenAgent] = useUrlState("agent");
  const entry = chosenAgent === ATTACHED ? null : chosenEntry(battle, chosenAgent);
  const { attached, left } = useMemo(() => workspacesOf(battle), [battle]);
  const workspace = left.find(({ id }) => id === entry?.label) ?? attached;
  return (
    <FileBrowser
      workspace={workspace}
      base={entry && hasWork(entry) ? attached : undefined}
      others={left.filter((other) => other !== workspace && other.files.length > 0)}
      empty={whyEmpty(entry)}
      side={
        <AgentList
          battle={battle}
          label="Whose files"
          selected={workspace.id}
          others={battle.files.length > 0 ? [THE_ATTACHED] : []}
        />
      }
    />
  );
}
