import { Braces } from "lucide-react";
import type { ReactNode } from "react";
import { withParameters } from "#lib/boards/links.ts";
import { scoreRange } from "#lib/boards/scale.ts";
import type { VotesBoard, VotesQuery } from "#lib/contracts/vote.ts";
import { plural } from "#lib/display/number.ts";
import { ScoreHeads } from "../_components/boards/score-heads.tsx";
import { StandingRow } from "../_components/boards/standing-row.tsx";
import { buttonClass } from "../_components/ui/button.tsx";
import { Card, CardHeader } from "../_components/ui/card.tsx";
import { QueryLink } from "../_components/ui/query-link.tsx";
import { Table } from "../_components/ui/table.tsx";

/** As on the other boards, a fold hides at least five rows. */
const FOLD = { at: 10, from: 15 };

function Rows({ models, query }: { models: VotesBoard["models"]; query: VotesQuery }): ReactNode {
  const range = scoreRange(models);
  return (
    <Table label="Votes board">
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Model</th>
          <ScoreHeads range={range} barClass="max-md:hidden" />
        </tr>
      </thead>
      {[...Map.groupBy(models, ({ component }) => component)].map(([component, rows]) => (
        <tbody key={component}>
          {component > 0 && (
            <tr>
              <td colSpan={5} className="bg-sunken py-1.5 text-muted text-xs">
                No voted battle links these models to those above, so their ranks stand apart.
              </td>
            </tr>
          )}
          {rows.map((row) => (
            <StandingRow key={row.model} row={row} range={range} figures={[]} query={query} />
          ))}
        </tbody>
      ))}
    </Table>
  );
}

type VotesBoardProps = { board: VotesBoard; query: VotesQuery; unfolded: boolean };

export function VotesBoardCard({ board, query, unfolded }: VotesBoardProps): ReactNode {
  const { models } = board;
  const folds = models.length >= FOLD.from;
  const scope = query.category ? ` in ${query.category}` : "";
  return (
    <Card>
      <CardHeader
        title="The voters' board"
        description={`Whose work members prefer. ${plural(board.votes, "vote")} on ${plural(board.battles, "battle")}${scope}. Each battle counts once, in its voters' average order.`}
        actions={
          <a href={withParameters("/api/v1/boards/votes", query)} className={buttonClass({ size: "sm" })}>
            <Braces /> JSON
          </a>
        }
      />
      {board.battles > 0 ? (
        <Rows models={folds && !unfolded ? models.slice(0, FOLD.at) : models} query={query} />
      ) : (
        <p className="px-4 py-10 text-center text-muted">
          Nobody has voted yet. The first vote starts this board.
        </p>
      )}
      {folds && (
        <div className="border-t p-1.5 text-center">
          <QueryLink
            changes={{ rows: unfolded ? null : "all" }}
            className={buttonClass({ variant: "ghost", size: "sm" })}
          >
            {unfolded ? `Show the first ${FOLD.at}` : `Show all ${models.length} models`}
          </QueryLink>
        </div>
      )}
    </Card>
  );
}
