"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "#lib/display/number.ts";
import { suiteHref } from "#lib/suites/links.ts";
import { countTrials, gapsOf } from "#lib/suites/words.ts";
import type { RunView } from "#server/services/suites/get.ts";
import { CancelDialog } from "../../../_components/cancel-dialog.tsx";
import { ModelName } from "../../../_components/model-name.tsx";
import { RemovalNotice } from "../../../_components/removal.tsx";
import { buttonClass, LinkButton } from "../../../_components/ui/button.tsx";
import { Link } from "../../../_components/ui/link.tsx";
import { Notice } from "../../../_components/ui/notice.tsx";
import { PageHeader } from "../../../_components/ui/page-header.tsx";
import { TimeAgo } from "../../../_components/ui/time.tsx";
import { useTRPC } from "../../../_trpc/client.tsx";
import { HoldoutBadge, RunStatusBadge } from "../../_components/badges.tsx";
import { ContinueDialog } from "./continue-dialog.tsx";
import { Readings } from "./readings.tsx";
import { ScenarioTable } from "./scenario-table.tsx";

const REFRESH_MS = 1500;

function Downloads({ run }: { run: RunView }): ReactNode {
  const files = [
    { words: "JSON", path: "?grades=true", name: "json" },
    { words: "JUnit", path: "/junit.xml", name: "xml" },
    ...(run.permissions.lookInside && !run.removed.conversations
      ? [{ words: "Transcripts", path: "/transcripts.jsonl", name: "jsonl" }]
      : []),
  ];
  return files.map(({ words, path, name }) => (
    <a
      key={name}
      href={`/api/v1/suite-runs/${run.id}${path}`}
      download={`${run.suite}-${run.id.slice(0, 8)}.${name}`}
      className={buttonClass({ size: "sm" })}
    >
      <Download /> {words}
    </a>
  ));
}

function Gaps({ run }: { run: RunView }): ReactNode {
  const gaps = gapsOf(run);
  if (gaps.length === 0 && !run.cause) return null;
  return (
    <Notice tone="warn" title={run.cause ?? "Not everything is counted."}>
      <ul>
        {gaps.map((gap) => (
          <li key={gap}>{gap}</li>
        ))}
      </ul>
    </Notice>
  );
}

export function RunPanel({ initial }: { initial: RunView }): ReactNode {
  const trpc = useTRPC();
  const { id } = initial;
  const { data: run = initial, refetch } = useQuery(
    trpc.suites.run.queryOptions(
      { id },
      {
        initialData: initial,
        gcTime: 0,
        refetchInterval: ({ state }) => state.data?.status === "running" && REFRESH_MS,
      },
    ),
  );
  const cancel = useMutation(trpc.suites.cancel.mutationOptions({ onSuccess: () => refetch() }));
  const isRunning = run.status === "running";
  const isWhole = run.progress.graded === countTrials(run).all;
  const isKept = !run.removed.files && !run.removed.conversations;

  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={suiteHref(run.suite)} className="hover:text-ink">
            {run.suite}
          </Link>
        }
        title={
          <ModelName
            wraps
            model={run.model}
            identity={run.identity}
            scripted={run.scripted}
            className="flex-wrap"
          />
        }
        description={
          <span className="wrap-anywhere">
            {plural(run.scenarios.length, "scenario")} of the {run.profile} profile,{" "}
            {plural(run.trials, "trial")} each
            {run.judge && `, judged by ${run.judge}`}. Started <TimeAgo at={run.createdAt} />.
          </span>
        }
        actions={
          <>
            {run.holdout && <HoldoutBadge />}
            <RunStatusBadge status={run.status} />
            {!isRunning && (
              <LinkButton href={suiteHref(run.suite, { profile: run.profile })}>See the board</LinkButton>
            )}
            {run.permissions.manage && isRunning && (
              <CancelDialog
                noun="run"
                description="The trials that are running stop now. Those that have ended are kept, and you can continue it later."
                error={cancel.error}
                busy={cancel.isPending}
                onConfirm={() => cancel.mutate({ id })}
              />
            )}
            {run.permissions.manage && !isRunning && !isWhole && isKept && (
              <ContinueDialog run={run} onContinued={refetch} />
            )}
          </>
        }
      />
      <div className="space-y-4">
        <RemovalNotice removed={run.removed} stays="Its scores and checks stay." />
        <Gaps run={run} />
        <Readings run={run} />
        <ScenarioTable run={run} actions={<Downloads run={run} />} />
      </div>
    </>
  );
}
