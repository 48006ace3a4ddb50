import { clsx } from "clsx";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { type Battle, hasEnded } from "#lib/contracts/battle.ts";
import { PHASES, phaseOf, SANDBOX_WORDS } from "#lib/display/battle.ts";
import { titleOf } from "#lib/display/text.ts";
import { formatDuration } from "#lib/display/time.ts";
import { addMoney, formatUsd, fromUsd, toUsd } from "#lib/pricing/money.ts";
import { BattleStatusBadge } from "../../_components/battle-status.tsx";
import { Cost } from "../../_components/cost.tsx";
import { ModelName } from "../../_components/model-name.tsx";
import { Badge } from "../../_components/ui/badge.tsx";
import { Link } from "../../_components/ui/link.tsx";
import { Reading } from "../../_components/ui/reading.tsx";
import { TimeAgo } from "../../_components/ui/time.tsx";
import { Explained } from "../../_components/ui/tooltip.tsx";

function Phases({ battle }: { battle: Battle }): ReactNode {
  const phase = phaseOf(battle);
  const current = hasEnded(battle.status) ? "bg-bad" : "animate-pulse bg-accent";
  return (
    <ol aria-label="Progress" className="mt-5 grid grid-cols-5 gap-1">
      {PHASES.map((name, index) => (
        <li
          key={name}
          aria-current={index === phase ? "step" : undefined}
          className="legend aria-[current]:text-ink"
        >
          <div
            className={clsx(
              "mb-1.5 h-1 rounded-full",
              index < phase && "bg-ink",
              index === phase && current,
              index > phase && "bg-line",
            )}
          />
          {name}
        </li>
      ))}
    </ol>
  );
}

function TotalCost({ battle: { entries, judge } }: { battle: Battle }): ReactNode {
  const ofEntries = entries
    .map(({ costUsd }) => (costUsd === null ? null : fromUsd(costUsd)))
    .reduce(addMoney, 0n);
  const total = addMoney(ofEntries, judge.costUsd === null ? null : fromUsd(judge.costUsd));
  return (
    <Cost
      usd={toUsd(total)}
      note={`Entries: ${formatUsd(toUsd(ofEntries))}. Judge: ${formatUsd(judge.costUsd)}.`}
    />
  );
}

function Facts({ battle }: { battle: Battle }): ReactNode {
  const { judge, limits, sandbox, entries, status } = battle;
  const kind = sandbox?.kind ?? entries.find((entry) => entry.sandbox)?.sandbox;
  return (
    <dl className="mt-4 flex flex-wrap gap-x-6 gap-y-3 sm:gap-x-10">
      <Reading name="Judge">
        <ModelName model={judge.model} identity={judge.identity} scripted={judge.scripted} />
      </Reading>
      {hasEnded(status) && (
        <Reading name="Cost">
          <TotalCost battle={battle} />
        </Reading>
      )}
      <Reading name="Submitted">
        <TimeAgo at={battle.createdAt} />
      </Reading>
      <Reading name="Limits per entry">
        {formatDuration(limits.timeoutSeconds)} · {limits.steps} steps · {formatUsd(limits.budgetUsd)}
        {limits.trafficMb !== undefined && ` · ${limits.trafficMb} MB of traffic`}
      </Reading>
      {kind && (
        <Reading name="Sandbox">
          <Explained by={`Each agent got a fresh one.${sandbox ? ` Image: ${sandbox.image}` : ""}`}>
            {SANDBOX_WORDS[kind].name}
          </Explained>{" "}
          <span className="font-normal text-muted">({SANDBOX_WORDS[kind].isolation})</span>
        </Reading>
      )}
    </dl>
  );
}

export function BattleHeader({ battle, actions }: { battle: Battle; actions: ReactNode }): ReactNode {
  return (
    <div>
      <div className="flex min-h-8 flex-wrap items-center gap-x-1.5 gap-y-2">
        <Link
          href={battle.demo ? "/battles?show=demo" : "/battles"}
          className="legend mr-1.5 hover:text-accent"
        >
          Battles /
        </Link>
        <span role="status" aria-label="Status" className="flex">
          <BattleStatusBadge status={battle.status} />
        </span>
        {battle.private && (
          <Badge>
            <Lock /> Private
          </Badge>
        )}
        {[...new Set([...battle.categories, ...battle.tags])].map((name) => (
          <Badge key={name} className="max-w-48 overflow-hidden">
            {name}
          </Badge>
        ))}
        <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>
      </div>
      <h1 className="wrap-anywhere mt-1 max-w-5xl font-semibold text-xl tracking-tight sm:text-2xl">
        {titleOf(battle.task)}
      </h1>
      <Facts battle={battle} />
      {battle.status !== "judged" && <Phases battle={battle} />}
    </div>
  );
}
