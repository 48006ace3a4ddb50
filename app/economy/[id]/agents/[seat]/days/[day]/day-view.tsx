"use client";

import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { FileBrowser } from "#app/_components/files/file-browser.tsx";
import { ModelName } from "#app/_components/model-name.tsx";
import { IfKept, RemovalNotice } from "#app/_components/removal.tsx";
import { LinkButton } from "#app/_components/ui/button.tsx";
import { Link } from "#app/_components/ui/link.tsx";
import { Notice } from "#app/_components/ui/notice.tsx";
import { PageHeader } from "#app/_components/ui/page-header.tsx";
import { Tabs } from "#app/_components/ui/tabs.tsx";
import { useUrlState } from "#app/_components/url-state.ts";
import { useTRPC } from "#app/_trpc/client.tsx";
import { DayBadge } from "#app/economy/_components/badges.tsx";
import { REFRESH_MS } from "#app/economy/_components/refresh.ts";
import type { DayReport } from "#lib/contracts/economy.ts";
import { CONVERSATION_PARAMS, FILE_PARAMS } from "#lib/display/review-params.ts";
import { dayPath, dayRoute } from "#lib/economy/links.ts";
import { DAY_STATES } from "#lib/economy/rules.ts";
import { DayConversation } from "./day-conversation.tsx";
import { Overview } from "./overview.tsx";

const TABS = [
  { value: "overview", label: "Overview" },
  { value: "files", label: "Files" },
  { value: "agent", label: "Conversation" },
  { value: "judge", label: "Judging" },
];

function refreshOf({ economy, day }: DayReport): number | false {
  return !DAY_STATES[day.state].over && REFRESH_MS[economy.status];
}

function Files({ report, url }: { report: DayReport; url: string }): ReactNode {
  const { artifacts, skipped, task, agent } = report;
  const inputs = { id: "task", name: "The task's files", files: task.files, url: `${url}/task` };
  const left = { id: "agent", name: agent.model, files: artifacts, skipped, url };
  const shown = artifacts.length > 0 ? { workspace: left, base: inputs } : { workspace: inputs };
  return (
    <FileBrowser {...shown} empty="The task came with none, and none of the agent's have been stored." />
  );
}

export function DayView({ initial }: { initial: DayReport }): ReactNode {
  const place = { id: initial.economy.id, seat: initial.agent.seat, day: initial.day.day };
  const { data: report = initial } = useQuery(
    useTRPC().economy.day.queryOptions(place, {
      initialData: initial,
      refetchInterval: ({ state }) => refreshOf(state.data ?? initial),
    }),
  );
  const { economy, agent, day, task, stalled, daysBegun } = report;
  const tabs = TABS.filter(({ value }) =>
    value === "judge" ? report.delivery : value === "overview" || report.judge,
  );
  const [asked] = useUrlState("tab");
  const tab = tabs.find(({ value }) => value === asked)?.value ?? "overview";

  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={`/economy/${economy.id}`} className="hover:text-ink">
            {economy.title}
          </Link>
        }
        title={task.title}
        description={
          <span className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <ModelName
              model={agent.model}
              identity={agent.identity}
              scripted={agent.scripted}
              className="text-ink"
            />
            Day {day.day} of {economy.days}
            <DayBadge state={day.state} live={economy.status === "running" && !stalled} />
          </span>
        }
        actions={
          <>
            {day.day > 1 && (
              <LinkButton href={dayPath({ ...place, day: day.day - 1 })}>
                <ChevronLeft /> Day {day.day - 1}
              </LinkButton>
            )}
            {day.day < daysBegun && (
              <LinkButton href={dayPath({ ...place, day: day.day + 1 })}>
                Day {day.day + 1} <ChevronRight />
              </LinkButton>
            )}
          </>
        }
      />
      <div className="space-y-4">
        {stalled && <Notice tone="warn">{stalled}</Notice>}
        <RemovalNotice removed={report.removed} stays="Its grade, its pay and its ledger stay." />
        <Tabs
          shallow
          label="Views"
          param="tab"
          value={tab}
          options={tabs}
          clears={[...FILE_PARAMS, ...CONVERSATION_PARAMS]}
        />
        {tab === "overview" && <Overview report={report} />}
        {tab === "files" && (
          <IfKept removed={report.removed} part="files">
            <Files report={report} url={dayRoute(place)} />
          </IfKept>
        )}
        {(tab === "agent" || tab === "judge") && (
          <IfKept removed={report.removed} part="conversations">
            <DayConversation
              key={tab}
              place={place}
              of={tab}
              speaker={(tab === "judge" && report.judge) || agent}
              everyMs={refreshOf(report)}
            />
          </IfKept>
        )}
      </div>
    </>
  );
}
