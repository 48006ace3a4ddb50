import { Plug } from "lucide-react";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { listCoworkers } from "#server/services/coworker/list.ts";
import { listCandidates } from "#server/services/economy/line-up.ts";
import { pageContext } from "#server/site/context.ts";
import { loadPage } from "../../_components/refusals.ts";
import { EmptyState } from "../../_components/ui/empty-state.tsx";
import { Link } from "../../_components/ui/link.tsx";
import { PageHeader } from "../../_components/ui/page-header.tsx";
import { Desk } from "./desk.tsx";

export const metadata: Metadata = { title: "Coworker" };

export default async function CoworkerPage(): Promise<ReactNode> {
  const context = await pageContext();
  const coworkers = await loadPage("/economy/coworker", () => listCoworkers(context));
  const { players, judges } = await listCandidates(context);
  return (
    <>
      <PageHeader
        eyebrow={
          <Link href="/economy" className="hover:text-ink">
            Economy
          </Link>
        }
        title="Coworker"
        description="An assistant with a wallet. It pays for every reply, and earns by the tasks that you hand it."
      />
      {players.length > 0 ? (
        <Desk players={players} judges={judges} initial={coworkers} />
      ) : (
        <EmptyState icon={Plug} title="A coworker needs a model with a price">
          An admin can add a provider, or put a price on a local model.
        </EmptyState>
      )}
    </>
  );
}
