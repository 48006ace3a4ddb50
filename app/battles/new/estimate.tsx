import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type BattleEstimate, NOT_RANKED } from "#lib/contracts/battle.ts";
import { findContestant, splitContestant } from "#lib/contracts/harness.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import type { Submission } from "#lib/contracts/submission.ts";
import { problemsOf } from "#lib/display/battle-draft.ts";
import { formatUsd } from "#lib/pricing/money.ts";
import { ModelName } from "../../_components/model-name.tsx";
import { QuotaNotice } from "../../_components/quota-notice.tsx";
import { Notice } from "../../_components/ui/notice.tsx";
import { useTRPC } from "../../_trpc/client.tsx";

/** The task's length is rounded up to this, so that typing seldom asks for a new estimate. */
const CHARACTERS_STEP = 1000;

type EstimateProps = { submission: Submission; models: ModelInfo[] };

function Line({ name, usd }: { name: ReactNode; usd: number | null }): ReactNode {
  return (
    <div className="flex justify-between gap-3">
      <dt className="flex min-w-0">{name}</dt>
      <dd className="shrink-0 text-muted">{usd === null ? "no price" : formatUsd(usd)}</dd>
    </div>
  );
}

function Figures({ estimate, models }: { estimate: BattleEstimate; models: ModelInfo[] }): ReactNode {
  const { entries, judgeUsd, totalUsd, mostUsd } = estimate;
  const costs = [judgeUsd, ...entries.map(({ costUsd }) => costUsd)];
  const unpriced = costs.every((usd) => usd === null);
  return (
    <div>
      <p className="font-semibold text-3xl tabular-nums tracking-tight">
        {unpriced ? "Unknown" : `≈ ${formatUsd(totalUsd)}`}
      </p>
      <p className="mt-1 text-faint text-xs">
        {!unpriced && `A rough guess. The limits stop it at ${formatUsd(mostUsd)}. `}
        {costs.includes(null) && "Models with no price are not counted."}
      </p>
      <dl className="mt-3 space-y-1.5 text-xs">
        {entries.map(({ model, costUsd }) => (
          <Line
            key={model}
            usd={costUsd}
            name={<ModelName model={model} identity={findContestant(models, model)?.identity} />}
          />
        ))}
        <Line name="The judge" usd={judgeUsd} />
      </dl>
    </div>
  );
}

/** What the battle would cost, and whether it would count. */
export function Estimate({ submission, models }: EstimateProps): ReactNode {
  // A query travels in the address, which is no place for a reference answer.
  const { task, setUp, rubric, checks, reference, ...choices } = submission;
  const ready = Object.keys(problemsOf({ task, ...choices })).every((field) => field === "task");
  const taskCharacters = Math.ceil(task.length / CHARACTERS_STEP) * CHARACTERS_STEP;
  const { data, error } = useQuery(
    useTRPC().battles.estimate.queryOptions(
      { taskCharacters, ...choices },
      { enabled: ready, placeholderData: keepPreviousData },
    ),
  );
  if (ready && error) return <p className="wrap-anywhere text-muted">{error.message}</p>;
  if (!ready || !data) return <p className="text-muted">Pick the models and a judge to see it.</p>;

  // The estimate names only the first reason, and this one is a flaw even in a private battle.
  const identityOf = (id: string): string =>
    models.find((model) => model.id === splitContestant(id).model)?.identity ?? id;
  const selfJudged = choices.models.map(identityOf).includes(identityOf(choices.judge));
  const reason = selfJudged ? "self_judged" : data.notRankedBecause;
  return (
    <>
      <Figures estimate={data} models={models} />
      {data.quota && <QuotaNotice shares={data.quota} />}
      {reason && reason !== "private" && !data.quota && (
        <Notice tone="warn" title="It will not be ranked." className="text-xs leading-5">
          {NOT_RANKED[reason]}
          {reason === "self_judged" && " Models tend to favour their own work."}
        </Notice>
      )}
    </>
  );
}
