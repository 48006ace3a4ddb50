import { Flag } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { formatCount } from "#lib/display/number.ts";
import { listReportedBattles } from "#server/services/reports/queue.ts";
import { pageContext } from "#server/site/context.ts";
import { loadPage } from "../../_components/refusals.ts";
import { EmptyState } from "../../_components/ui/empty-state.tsx";
import { PageHeader } from "../../_components/ui/page-header.tsx";
import { ReportedCard } from "./reported-card.tsx";

export const metadata: Metadata = { title: "Reports" };

export default async function ReportsPage(): Promise<ReactNode> {
  const context = await pageContext();
  const { battles, total } = await loadPage("/admin/reports", () => listReportedBattles(context));
  return (
    <>
      <PageHeader
        title="Reports"
        description="Battles that members have reported, the most reported first. Nothing happens to one until you decide."
      />
      {total === 0 ? (
        <EmptyState icon={Flag} title="Nothing is waiting">
          A battle appears here when a member uses the Report button on its page.
        </EmptyState>
      ) : (
        <ul className="flex flex-col gap-4">
          {battles.map((battle) => (
            <li key={battle.id}>
              <ReportedCard battle={battle} />
            </li>
          ))}
        </ul>
      )}
      {total > battles.length && (
        <p className="mt-4 text-muted">{formatCount(total - battles.length)} more will follow these.</p>
      )}
    </>
  );
}
