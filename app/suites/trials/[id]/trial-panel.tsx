"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { TrialPage } from "#lib/contracts/suite-run.ts";
import { CONVERSATION_PARAMS, FILE_PARAMS } from "#lib/display/review-params.ts";
import { runHref } from "#lib/suites/links.ts";
import { FileBrowser } from "../../../_components/files/file-browser.tsx";
import { IfKept } from "../../../_components/removal.tsx";
import { EmptyState } from "../../../_components/ui/empty-state.tsx";
import { Link } from "../../../_components/ui/link.tsx";
import { PageHeader } from "../../../_components/ui/page-header.tsx";
import { Tabs } from "../../../_components/ui/tabs.tsx";
import { useUrlState } from "../../../_components/url-state.ts";
import { factsOf } from "../../_components/scenario-name.tsx";
import { TrialChip } from "../../_components/trial-chip.tsx";
import { GradeCard } from "./grade-card.tsx";
import { useLiveTrial } from "./live-trial.ts";
import { TrialConversation } from "./trial-conversation.tsx";

function Files({ id, work }: { id: string; work: NonNullable<TrialPage["work"]> }): ReactNode {
  const url = `/api/v1/suite-trials/${id}`;
  const seed = { id: "seed", name: "The scenario's files", files: work.files, url: `${url}/seed` };
  const left = { id: "left", name: "This trial", files: work.artifacts, skipped: work.skipped, url };
  const empty = "It began with no files, and has left none.";
  return work.copiedOut ? (
    <FileBrowser workspace={left} base={seed} empty={empty} />
  ) : (
    <FileBrowser
      workspace={seed}
      empty={empty}
      side={
        <p className="text-muted text-xs">
          These are the files that it began with. Its own appear when it finishes.
        </p>
      }
    />
  );
}

export function TrialPanel({ initial }: { initial: TrialPage }): ReactNode {
  const { trial, log } = useLiveTrial(initial);
  const { id, run, scenario, siblings, work } = trial;
  const attempts = [...(log?.attempts.values() ?? [])].filter(
    ({ events }) => events[0]?.type === "trial.started",
  );
  const hasJudge = attempts.some(({ role }) => role === "judge");
  const tabs = [
    { value: "conversation", label: "Conversation" },
    { value: "files", label: "Files" },
    ...(hasJudge ? [{ value: "judge", label: "The judge" }] : []),
  ];
  const [chosen] = useUrlState("tab");
  const tab = tabs.find(({ value }) => value === chosen)?.value ?? "conversation";
  const role = tab === "judge" ? "judge" : "contestant";

  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={runHref(run.id)} className="wrap-anywhere hover:text-ink">
            {run.model} on {run.suite}
          </Link>
        }
        title={scenario.name}
        description={
          <span className="wrap-anywhere">
            {[`Trial ${trial.number} of ${siblings.length}`, factsOf(scenario)].filter(Boolean).join(" · ")}
          </span>
        }
        actions={siblings.map((sibling) => (
          <TrialChip key={sibling.id} trial={sibling} scenario={scenario.id} current={sibling.id === id} />
        ))}
      />
      <div className="grid grid-cols-1 items-start gap-x-6 gap-y-4 xl:grid-cols-[21rem_minmax(0,1fr)]">
        <GradeCard trial={trial} />
        {work ? (
          <div className="min-w-0">
            <Tabs
              shallow
              label="Views"
              param="tab"
              value={tab}
              options={tabs}
              clears={[...CONVERSATION_PARAMS, ...FILE_PARAMS, "attempt"]}
              className="mb-4"
            />
            <IfKept removed={trial.removed} part={tab === "files" ? "files" : "conversations"}>
              {tab === "files" ? (
                <Files id={id} work={work} />
              ) : (
                <TrialConversation
                  trial={trial}
                  attempts={log && attempts.filter((attempt) => attempt.role === role)}
                />
              )}
            </IfKept>
          </div>
        ) : (
          <EmptyState icon={Lock} title="This suite is a holdout">
            Its scores are public. Its prompts, checks, files and conversations are for admins alone, so that
            no model is trained on them.
          </EmptyState>
        )}
      </div>
    </>
  );
}
