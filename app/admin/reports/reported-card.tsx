"use client";

import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { REPORT_REASONS, type ReportedBattle } from "#lib/contracts/battle-report.ts";
import { plural } from "#lib/display/number.ts";
import { ModerateDialog } from "../../_components/moderation/moderate-dialog.tsx";
import { SuspendDialog } from "../../_components/moderation/suspend-dialog.tsx";
import { Badge } from "../../_components/ui/badge.tsx";
import { Button } from "../../_components/ui/button.tsx";
import { Card } from "../../_components/ui/card.tsx";
import { Link } from "../../_components/ui/link.tsx";
import { TimeAgo } from "../../_components/ui/time.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

export function ReportedCard({ battle }: { battle: ReportedBattle }): ReactNode {
  const { id, title, owner, moderation, count, reports } = battle;
  const router = useRouter();
  const refresh = (): void => router.refresh();
  const dismiss = useMutation(useTRPC().admin.dismissReports.mutationOptions({ onSuccess: refresh }));
  return (
    <Card>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-3 border-b px-4 py-3">
        <div className="wrap-anywhere min-w-0 grow basis-64">
          <h2 className="font-semibold">
            <Link href={`/battles/${id}`} className="hover:text-accent">
              {title}
            </Link>
          </h2>
          <p className="mt-1 flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
            {plural(count, "report")} · submitted by {owner?.email ?? "the command line"}
            {owner?.suspended && <Badge tone="bad">suspended</Badge>}
            {moderation && <Badge tone="warn">{moderation.state}</Badge>}
          </p>
        </div>
        <div className="flex flex-wrap items-center gap-2">
          <Button size="sm" busy={dismiss.isPending} onClick={() => dismiss.mutate({ id })}>
            <Check /> Dismiss
          </Button>
          <ModerateDialog id={id} moderation={moderation} size="sm" onDone={refresh} />
          {owner && !owner.admin && !owner.suspended && (
            <SuspendDialog member={owner} size="sm" onDone={refresh} />
          )}
        </div>
        {dismiss.error && (
          <p role="alert" className="basis-full text-bad text-xs">
            {dismiss.error.message}
          </p>
        )}
      </div>
      <ul className="divide-y">
        {reports.map(({ reason, note, reporter, at }) => (
          <li key={`${at} ${reporter}`} className="wrap-anywhere px-4 py-2.5">
            <p>
              <span className="font-medium">{REPORT_REASONS[reason].label}.</span> {note}
            </p>
            <p className="mt-0.5 text-muted text-xs">
              {reporter ?? "a member"} · <TimeAgo at={at} />
            </p>
          </li>
        ))}
        {count > reports.length && (
          <li className="px-4 py-2.5 text-muted text-xs">
            And {plural(count - reports.length, "later report")}.
          </li>
        )}
      </ul>
    </Card>
  );
}
