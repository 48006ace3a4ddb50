import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { readArenaSpend } from "#server/services/accounts/spend.ts";
import { listBattles } from "#server/services/battles/list.ts";
import { listDeclaredModels } from "#server/services/models/declared.ts";
import { listModels } from "#server/services/models/list.ts";
import { listProviders } from "#server/services/providers/list.ts";
import { pageContext } from "#server/site/context.ts";
import { loadPage } from "../_components/refusals.ts";
import { PageHeader } from "../_components/ui/page-header.tsx";
import { BattleStep } from "./_components/battle-step.tsx";
import { GuardNotice } from "./_components/guard-notice.tsx";
import { LimitsCard } from "./_components/limits-card.tsx";
import { ModelsStep } from "./_components/models-step.tsx";
import { ProvidersStep } from "./_components/providers-step.tsx";
import { SandboxStep, SandboxStepPending } from "./_components/sandbox-step.tsx";

export const metadata: Metadata = { title: "Set-up" };

export default async function SetUpPage(): Promise<ReactNode> {
  const context = await pageContext();
  const providers = await loadPage("/admin", () => listProviders(context));
  const [models, declared, spend, { battles }] = await Promise.all([
    listModels(context),
    listDeclaredModels(context),
    readArenaSpend(context),
    listBattles(context, { demo: false }),
  ]);

  return (
    <>
      <PageHeader
        title="Set-up"
        description="A battle needs a sandbox for the agents to work in, two models to compete, and one to judge."
      />
      <GuardNotice context={context} />
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <ol className="flex min-w-0 flex-col gap-6">
          <Suspense fallback={<SandboxStepPending />}>
            <SandboxStep context={context} />
          </Suspense>
          <ProvidersStep providers={providers} />
          <ModelsStep models={models} declared={declared} connected={providers.length > 0} />
          <BattleStep models={models.length} done={battles.length > 0} />
        </ol>
        <LimitsCard spend={spend} limits={context.config.limits} />
      </div>
    </>
  );
}
