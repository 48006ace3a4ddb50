import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SUBMISSION_LIMITS } from "#lib/contracts/submission.ts";
import { listHarnesses } from "#server/services/harnesses/list.ts";
import { listModels } from "#server/services/models/list.ts";
import { pageContext } from "#server/site/context.ts";
import { loadPage } from "../../_components/refusals.ts";
import { TooFewModels } from "../../_components/too-few-models.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { PageHeader } from "../../_components/ui/page-header.tsx";
import { BattleForm } from "./battle-form.tsx";
import { loadEarlier } from "./earlier.ts";

export const metadata: Metadata = { title: "New battle" };

type Props = { searchParams: Promise<{ rematch?: string }> };

export default async function NewBattlePage({ searchParams }: Props): Promise<ReactNode> {
  const { rematch } = await searchParams;
  const path = `/battles/new${rematch ? `?${new URLSearchParams({ rematch })}` : ""}`;
  const context = await pageContext();
  const models = await loadPage(path, () => listModels(context));
  const earlier = rematch ? await loadPage(path, () => loadEarlier(context, rematch)) : null;
  const { viewer, config } = context;
  const { timeoutSeconds, entryUsd } = config.limits;
  return (
    <>
      <PageHeader
        title={earlier ? "Rematch" : "New battle"}
        description={
          earlier
            ? "The form is filled in from the earlier battle. Change what you like. The same task with the same line-up is ranked only once for each member."
            : "Each model gets your words and files in a fresh sandbox. A judge that cannot see their names then runs the work and orders it."
        }
      />
      {earlier?.removal && (
        <Notice title="Attach again whatever the earlier battle needed." className="mb-5">
          {earlier.removal}
        </Notice>
      )}
      {models.length < SUBMISSION_LIMITS.fewestModels ? (
        <TooFewModels admin={viewer?.role === "admin"} />
      ) : (
        <BattleForm
          key={earlier?.id}
          arena={{
            models,
            harnesses: listHarnesses(context),
            allowedJudges: config.allowedJudges,
            timeoutSeconds,
            entryUsd,
            earlier,
            signedIn: viewer !== null,
            membersOnly: config.site.membersOnly,
          }}
        />
      )}
    </>
  );
}
