import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { Standing } from "#lib/contracts/standings.ts";
import { compareModels } from "#server/services/boards/compare.ts";
import { CitedBattles } from "../_components/boards/cited-battles.tsx";
import { HistoryChart } from "../_components/boards/history-chart.tsx";
import { loadBoards } from "../_components/boards/load-boards.ts";
import { NoBattles } from "../_components/boards/no-battles.tsx";
import type { SearchParams } from "../_components/boards/page-query.tsx";
import { Scope } from "../_components/boards/scope.tsx";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { PageHeader } from "../_components/ui/page-header.tsx";
import { Chance } from "./_components/chance.tsx";
import { HeadToHeadCard } from "./_components/head-to-head.tsx";
import { PairPicker } from "./_components/pair-picker.tsx";
import { SideBySide } from "./_components/side-by-side.tsx";

export const metadata: Metadata = { title: "Compare" };

export default async function ComparePage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const { context, page, sources, boards } = await loadBoards("/compare", searchParams, "prompt");
  const { query, parameters } = page;

  const { models, revision } = boards.performance;
  const bestBut = (other: string | undefined): string =>
    models.find(({ model }) => model !== other)?.model ?? "";
  const first = parameters.a ?? bestBut(parameters.b);
  const second = parameters.b ?? bestBut(first);
  const rowOf = (name: string): Standing | undefined => models.find(({ model }) => model === name);
  const [a, b] = [rowOf(first), rowOf(second)];
  const comparison = a && b && a !== b && (await compareModels(context, first, second, query, "prompt"));

  return (
    <>
      <PageHeader
        title="Compare two models"
        description="Which is likelier to do better work, how sure that is, and at what price."
      />
      <div className="flex flex-col gap-4">
        <Scope
          boards={boards}
          page={page}
          signedIn={context.viewer !== null}
          sources={{ path: "/compare", names: sources }}
        />
        {models.length === 0 ? (
          <NoBattles path="/compare" query={query} context={context} />
        ) : (
          <PairPicker models={models.map(({ model }) => model)} a={first} b={second} />
        )}
        {models.length > 0 && !comparison && (
          <Notice>
            {a && b
              ? "Pick two different models."
              : `${a ? second : first} has no ranked battle here. Pick another model, or widen the filters.`}
          </Notice>
        )}
        {a && b && comparison && (
          <>
            <Chance a={a} b={b} comparison={comparison} />
            <div className="grid gap-4 lg:grid-cols-2">
              <SideBySide a={a} b={b} query={query} />
              <HeadToHeadCard a={first} b={second} comparison={comparison} />
            </div>
            <div className="flex flex-col gap-4 lg:flex-row lg:items-start lg:*:flex-1">
              <Card>
                <CardHeader
                  title="History"
                  description="Their scores and 95% intervals, as the board stood at each step."
                />
                <HistoryChart kind="performance" query={query} models={[first, second]} revision={revision} />
              </Card>
              {comparison.battles.length > 0 && (
                <Card>
                  <CardHeader title="Shared battles" description="The latest in which both took part." />
                  <CitedBattles battles={comparison.battles} models={[first, second]} />
                </Card>
              )}
            </div>
          </>
        )}
      </div>
    </>
  );
}
