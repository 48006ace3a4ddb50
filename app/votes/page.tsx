import type { Metadata } from "next";
import type { ReactNode } from "react";
import { withParameters } from "#lib/boards/links.ts";
import { votesQuerySchema } from "#lib/contracts/vote.ts";
import { listSources } from "#server/services/boards/list-sources.ts";
import { getVotesBoard } from "#server/services/votes/board.ts";
import { listOpenBallots } from "#server/services/votes/list-open.ts";
import { pageContext } from "#server/site/context.ts";
import { chooseOwnSource, OwnSources } from "../_components/boards/own-sources.tsx";
import type { SearchParams } from "../_components/boards/page-query.tsx";
import { loadPage } from "../_components/refusals.ts";
import { LinkButton } from "../_components/ui/button.tsx";
import { Notice } from "../_components/ui/notice.tsx";
import { PageHeader } from "../_components/ui/page-header.tsx";
import { OpenBallots } from "./open-ballots.tsx";
import { VotesBoardCard } from "./votes-board.tsx";

export const metadata: Metadata = { title: "Blind votes" };

export default async function VotesPage({
  searchParams,
}: {
  searchParams: SearchParams;
}): Promise<ReactNode> {
  const context = await pageContext();
  const asked = await searchParams;
  const sources = await loadPage("/votes", () => listSources(context));
  const query = {
    source: chooseOwnSource(asked.source, sources),
    category: votesQuerySchema.shape.category.safeParse(asked.category).data,
  };
  const [board, ballots] = await Promise.all([
    getVotesBoard(context, query, "prompt"),
    context.viewer ? listOpenBallots(context, query) : null,
  ]);
  return (
    <>
      <PageHeader
        title="Blind votes"
        description="Members rank the work before they see whose it is, or what the judge said. Votes make a board of their own, and never change the other two."
        actions={
          <LinkButton href={`/judges?source=${query.source}`}>How the judges agree with votes</LinkButton>
        }
      />
      <div className="flex flex-col gap-4">
        <OwnSources path="/votes" sources={sources} chosen={query.source} />
        <VotesBoardCard board={board} query={query} unfolded={asked.rows === "all"} />
        <OpenBallots ballots={ballots} address={withParameters("/votes", query)} />
        <Notice title="Blind, on trust.">
          A member who has opened a battle cannot vote on it. But anyone can sign out and read a public
          battle, make a second account, or know a model by its style, and Melee cannot stop that.
        </Notice>
      </div>
    </>
  );
}
