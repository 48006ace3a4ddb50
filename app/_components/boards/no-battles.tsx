import { ChartNoAxesGantt, Plug, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { withParameters } from "#lib/boards/links.ts";
import { isNarrowed, selectionOf } from "#lib/boards/selection.ts";
import { DEMO_SOURCE } from "#lib/contracts/result.ts";
import type { BoardQuery } from "#lib/contracts/standings.ts";
import type { Context } from "#server/services/context.ts";
import { isDemoOffered } from "#server/services/demo/offered.ts";
import { StartDemoButton } from "../start-demo-button.tsx";
import { type ButtonLook, LinkButton } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";

export function AddProviderButton(look: ButtonLook): ReactNode {
  return (
    <LinkButton href="/admin" {...look}>
      <Plug />
      Add a provider
    </LinkButton>
  );
}

type NoBattlesProps = { path: string; query: BoardQuery; context: Context };

/** What to do when a board is empty, which depends on why it is. */
export function NoBattles({ path, query, context }: NoBattlesProps): ReactNode {
  if (query.mine || isNarrowed(selectionOf("performance", query))) {
    const clear = (
      <LinkButton href={withParameters(path, { source: query.source })}>Show all battles</LinkButton>
    );
    return (
      <EmptyState icon={SearchX} title="No ranked battle fits these filters" actions={clear}>
        Widen them, or run a battle on this kind of work.
      </EmptyState>
    );
  }

  const title =
    query.source === DEMO_SOURCE ? "The demo has no verdicts yet" : "No battle has been ranked yet";
  const demoOffered = isDemoOffered(context);
  // On loopback the reader is the operator, signed in or not. Elsewhere, only an admin can add a provider.
  if (!demoOffered && context.viewer?.role !== "admin") {
    const start = (
      <LinkButton href="/battles/new" size="lg">
        Start a battle
      </LinkButton>
    );
    return (
      <EmptyState icon={ChartNoAxesGantt} title={title} actions={start}>
        Both boards appear with the first verdict.
      </EmptyState>
    );
  }

  const actions = (
    <>
      {demoOffered && <StartDemoButton variant="primary" size="lg" />}
      <AddProviderButton size="lg" />
    </>
  );
  return (
    <EmptyState icon={ChartNoAxesGantt} title={title} actions={actions}>
      Both boards appear with the first verdict.
      {demoOffered &&
        " The demo needs no key and no account: scripted players do real work in real sandboxes."}{" "}
      To rank real models, add a provider's key or a local server, then start a battle.
    </EmptyState>
  );
}
