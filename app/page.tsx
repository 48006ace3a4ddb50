import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { withParameters } from "#lib/boards/links.ts";
import { ARENA_SOURCE, DEMO_SOURCE } from "#lib/contracts/result.ts";
import { demoProgress } from "#server/services/demo/progress.ts";
import { Boards } from "./_components/boards/boards.tsx";
import { DemoActions } from "./_components/boards/demo-actions.tsx";
import { Introduction } from "./_components/boards/introduction.tsx";
import { LeftOut } from "./_components/boards/left-out.tsx";
import { loadBoards } from "./_components/boards/load-boards.ts";
import { NoBattles } from "./_components/boards/no-battles.tsx";
import type { SearchParams } from "./_components/boards/page-query.tsx";
import { Scope } from "./_components/boards/scope.tsx";

export default async function BoardsPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const { context, page, sources, boards } = await loadBoards("/", searchParams, "prompt");
  const { query } = page;
  if (!query.source && sources.includes(DEMO_SOURCE) && !sources.includes(ARENA_SOURCE)) {
    redirect(withParameters("/", { ...page.parameters, source: DEMO_SOURCE }));
  }
  const demo = query.source === DEMO_SOURCE && (await demoProgress(context));

  return (
    <div className="flex flex-col gap-4">
      <Introduction />
      <Scope
        boards={boards}
        page={page}
        signedIn={context.viewer !== null}
        sources={{ path: "/", names: sources }}
        demoActions={demo && <DemoActions {...demo} />}
      />
      {boards.performance.battles > 0 ? (
        <Boards boards={boards} query={query} />
      ) : (
        <NoBattles path="/" query={query} context={context} />
      )}
      <LeftOut boards={boards} />
    </div>
  );
}
