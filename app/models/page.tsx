import type { Metadata } from "next";
import type { ReactNode } from "react";
import { sendBoard } from "#lib/boards/sent.ts";
import { loadBoards } from "../_components/boards/load-boards.ts";
import { NoBattles } from "../_components/boards/no-battles.tsx";
import type { SearchParams } from "../_components/boards/page-query.tsx";
import { Scope } from "../_components/boards/scope.tsx";
import { PageHeader } from "../_components/ui/page-header.tsx";
import { ModelCards } from "./_components/model-cards.tsx";

export const metadata: Metadata = { title: "Models" };

export default async function ModelsPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const { context, page, sources, boards } = await loadBoards("/models", searchParams, "prompt");
  return (
    <>
      <PageHeader
        title="Models"
        description="Every model with a ranked battle. Open one to see what it is good at."
      />
      <div className="flex flex-col gap-4">
        <Scope
          boards={boards}
          page={page}
          signedIn={context.viewer !== null}
          sources={{ path: "/models", names: sources }}
        />
        {boards.performance.battles > 0 ? (
          <ModelCards sent={sendBoard(boards.performance)} query={page.query} />
        ) : (
          <NoBattles path="/models" query={page.query} context={context} />
        )}
      </div>
    </>
  );
}
