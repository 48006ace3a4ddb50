import { GitCompareArrows } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { modelHref, modelOfPath, withParameters } from "#lib/boards/links.ts";
import { DEMO_SOURCE } from "#lib/contracts/result.ts";
import { describeModel } from "#server/services/boards/describe-model.ts";
import { pageContext } from "#server/site/context.ts";
import { CitedBattles } from "../../_components/boards/cited-battles.tsx";
import { HistoryChart } from "../../_components/boards/history-chart.tsx";
import { readPageQuery, type SearchParams } from "../../_components/boards/page-query.tsx";
import { Scope } from "../../_components/boards/scope.tsx";
import { ModelName } from "../../_components/model-name.tsx";
import { loadPage } from "../../_components/refusals.ts";
import { LinkButton } from "../../_components/ui/button.tsx";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Link } from "../../_components/ui/link.tsx";
import { PageHeader } from "../../_components/ui/page-header.tsx";
import { Categories } from "../_components/categories.tsx";
import { Placings } from "../_components/placings.tsx";
import { Rivals } from "../_components/rivals.tsx";

type Props = { params: Promise<{ model: string[] }>; searchParams: SearchParams };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: modelOfPath((await params).model) };
}

export default async function ModelPage({ params, searchParams }: Props): Promise<ReactNode> {
  const context = await pageContext();
  const model = modelOfPath((await params).model);
  const page = await readPageQuery(modelHref(model), searchParams);
  const { query } = page;
  const profile = await loadPage(page.address, () => describeModel(context, model, query));
  const { boards, categories, best, worst } = profile;

  return (
    <>
      <PageHeader
        eyebrow={
          <Link href={withParameters("/models", query)} className="hover:text-ink">
            Models
          </Link>
        }
        title={<ModelName model={model} scripted={query.source === DEMO_SOURCE} className="gap-2.5" />}
        actions={
          <LinkButton href={withParameters("/compare", { ...query, a: model })}>
            <GitCompareArrows />
            Compare
          </LinkButton>
        }
      />
      <div className="flex flex-col gap-4">
        <Scope
          boards={boards}
          page={page}
          signedIn={context.viewer !== null}
          categories={categories.map(({ category }) => category)}
        />
        <Placings profile={profile} />
        <div className="flex flex-col gap-4 xl:flex-row xl:*:flex-1">
          {categories.length > 0 && <Categories categories={categories} query={query} />}
          <Card>
            <CardHeader
              title="History"
              description="Its score and 95% interval, as the board stood at each step."
            />
            <HistoryChart
              kind="performance"
              query={query}
              models={[model]}
              revision={boards.performance.revision}
            />
          </Card>
        </div>
        {best.length + worst.length > 0 && (
          <div className="grid gap-4 md:grid-cols-2">
            <Card>
              <CardHeader title="Best battles" description="Where it most outdid what the board expects." />
              <CitedBattles battles={best} models={[model]} />
            </Card>
            <Card>
              <CardHeader title="Worst battles" description="Where it fell furthest short." />
              <CitedBattles battles={worst} models={[model]} />
            </Card>
          </div>
        )}
        <Rivals
          model={model}
          rivals={profile.rivals}
          query={query}
          unfolded={page.parameters.rows === "all"}
        />
      </div>
    </>
  );
}
