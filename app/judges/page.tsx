import { Braces, Gavel } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { listSources } from "#server/services/boards/list-sources.ts";
import { getJudgesReport } from "#server/services/judges/report.ts";
import { pageContext } from "#server/site/context.ts";
import { chooseOwnSource, OwnSources } from "../_components/boards/own-sources.tsx";
import type { SearchParams } from "../_components/boards/page-query.tsx";
import { loadPage } from "../_components/refusals.ts";
import { buttonClass, LinkButton } from "../_components/ui/button.tsx";
import { EmptyState } from "../_components/ui/empty-state.tsx";
import { PageHeader } from "../_components/ui/page-header.tsx";
import { JudgeCard } from "./judge-card.tsx";
import { Method } from "./method.tsx";

export const metadata: Metadata = { title: "Judges" };

export default async function JudgesPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const context = await pageContext();
  const sources = await loadPage("/judges", () => listSources(context));
  const source = chooseOwnSource((await searchParams).source, sources);
  const { judges } = await getJudgesReport(context, { source }, "prompt");
  const mostUsd = Math.max(0, ...judges.map(({ medianCostUsd }) => medianCostUsd?.high ?? 0));
  return (
    <>
      <PageHeader
        title="Judges"
        description="Every ranking here rests on a model's verdicts. This is how far each judge can be trusted, measured on its public battles."
        actions={
          <>
            <a href={`/api/v1/judges?source=${source}`} className={buttonClass({ variant: "ghost" })}>
              <Braces /> JSON
            </a>
            <LinkButton href={`/votes?source=${source}`}>Check them with a blind vote</LinkButton>
          </>
        }
      />
      <div className="flex flex-col gap-4">
        <OwnSources path="/judges" sources={sources} chosen={source} />
        {judges.map((record) => (
          <JudgeCard key={record.judge} record={record} mostUsd={mostUsd} />
        ))}
        {judges.length === 0 && (
          <EmptyState
            icon={Gavel}
            title="No judge has a record yet"
            actions={<LinkButton href="/battles/new">Start a battle</LinkButton>}
          >
            A judge appears with its first public battle. To test one before that, run{" "}
            <code>melee judge-check</code>.
          </EmptyState>
        )}
        <Method />
      </div>
    </>
  );
}
