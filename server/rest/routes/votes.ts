import { z } from "zod";
import { parseInput } from "#lib/contracts/parse.ts";
import {
  ballotSchema,
  castVoteSchema,
  openBallotSchema,
  voteSchema,
  votesBoardSchema,
  votesQuerySchema,
} from "#lib/contracts/vote.ts";
import { requireMember } from "../../services/context.ts";
import { getBallot, openBallotWorkspace } from "../../services/votes/ballot.ts";
import { getVotesBoard } from "../../services/votes/board.ts";
import { castVote } from "../../services/votes/cast.ts";
import { listOpenBallots } from "../../services/votes/list-open.ts";
import { defineRoute, type Route } from "../route.ts";
import { readJson } from "../upload.ts";
import { workspaceRoutes } from "../workspace-routes.ts";

export const voteRoutes: Route[] = [
  defineRoute({
    method: "GET",
    path: "/boards/votes",
    name: "getVotesBoard",
    summary: "Whose work members prefer when they cannot tell whose it is",
    query: votesQuerySchema,
    reply: { description: "The board, best first, with every vote so far", schema: votesBoardSchema },
    handle: ({ context, query }) => getVotesBoard(context, query),
  }),
  defineRoute({
    method: "GET",
    path: "/ballots",
    name: "listBallots",
    summary: "Find battles to vote on",
    needsToken: true,
    query: votesQuerySchema,
    reply: { description: "A few that you have not seen", schema: z.array(openBallotSchema) },
    handle: ({ context, query }) => listOpenBallots(context, query),
  }),
  defineRoute({
    method: "GET",
    path: "/ballots/{id}",
    name: "getBallot",
    summary: "Get a battle's entries without their names or the verdict",
    needsToken: true,
    reply: { description: "The ballot", schema: ballotSchema },
    handle: ({ context, params }) => getBallot(context, params),
  }),
  ...workspaceRoutes({
    path: "/ballots/{id}/entries/{number}",
    name: "BallotEntry",
    whose: "an entry's workspace on a ballot, with names masked",
    open: openBallotWorkspace,
  }).map((route) => ({ ...route, needsToken: true })),
  defineRoute({
    method: "POST",
    path: "/ballots/{id}/vote",
    name: "castVote",
    summary: "Rank a ballot's entries, once",
    needsToken: true,
    limit: "vote",
    body: voteSchema,
    reply: { status: 201, description: "The vote, and who was who", schema: castVoteSchema },
    async handle({ context, params, request }) {
      requireMember(context);
      return castVote(context, { ...parseInput(voteSchema, await readJson(request)), ...params });
    },
  }),
];
