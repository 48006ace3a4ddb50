import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Battle } from "#lib/contracts/battle.ts";
import { plural } from "#lib/display/number.ts";
import { LinkButton } from "../../_components/ui/button.tsx";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { useTRPC } from "../../_trpc/client.tsx";
import { type Order, PlacesTable } from "./places-table.tsx";

export function VotesCard({ battle }: { battle: Battle }): ReactNode {
  const { id, demo, performance } = battle;
  const { data: votes } = useQuery(useTRPC().votes.ofBattle.queryOptions({ id }, { gcTime: 0 }));
  const orders: Order[] = [
    { name: "Judge", ranking: performance ?? [], by: "model" },
    { name: "Voters", ranking: votes?.consensus ?? [], by: "identity" },
    { name: "You", ranking: votes?.own ?? [], by: "identity" },
  ];
  return (
    <Card role="region" aria-label="Blind votes">
      <CardHeader
        title="Blind votes"
        description={`${votes ? `${plural(votes.count, "vote")}. ` : ""}They never change the verdict.`}
        actions={
          <LinkButton href={demo ? "/votes?source=demo" : "/votes"}>Vote on another battle</LinkButton>
        }
      />
      {votes?.consensus && (
        <div className="border-b">
          <PlacesTable
            battle={battle}
            label="Votes"
            orders={orders.filter(({ ranking }) => ranking.length > 0)}
          />
        </div>
      )}
      {battle.removed.files ? (
        <p className="p-4 text-muted">Its files are gone, so it takes no more votes.</p>
      ) : (
        <p className="p-4 text-muted">
          Members who have not seen this page can rank the entries without their names. Send them{" "}
          <a href={`/votes/${id}`} className="text-ink underline underline-offset-3 hover:text-accent">
            its ballot
          </a>
          .
        </p>
      )}
    </Card>
  );
}
