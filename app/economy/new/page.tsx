import { Plug } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { listCandidates } from "#server/services/economy/line-up.ts";
import { pageContext } from "#server/site/context.ts";
import { loadPage } from "../../_components/refusals.ts";
import { LinkButton } from "../../_components/ui/button.tsx";
import { EmptyState } from "../../_components/ui/empty-state.tsx";
import { PageHeader } from "../../_components/ui/page-header.tsx";
import { GameForm } from "./game-form.tsx";

export const metadata: Metadata = { title: "New game" };

export default async function NewGamePage(): Promise<ReactNode> {
  const context = await pageContext();
  const { players, judges } = await loadPage("/economy/new", () => listCandidates(context));
  const role = context.viewer?.role ?? null;
  return (
    <>
      <PageHeader
        title="New game"
        description="The models play the same tasks on the same days, each from a wallet of its own."
      />
      {players.length > 0 ? (
        <GameForm players={players} judges={judges} role={role} />
      ) : (
        <EmptyState
          icon={Plug}
          title="A game needs a model with a price"
          actions={
            role === "admin" && (
              <LinkButton href="/admin" variant="primary">
                Set up a model
              </LinkButton>
            )
          }
        >
          A wallet is debited at its model's price. An admin can add a provider, or put a price on a local
          model.
        </EmptyState>
      )}
    </>
  );
}
