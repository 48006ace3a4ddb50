import type { ReactNode } from "react";
import { withParameters } from "#lib/boards/links.ts";
import type { BoardQuery } from "#lib/contracts/standings.ts";
import type { ModelProfile } from "#server/services/boards/describe-model.ts";
import { formatRecord, RecordBar } from "../../_components/boards/record-bar.tsx";
import { ModelName } from "../../_components/model-name.tsx";
import { buttonClass } from "../../_components/ui/button.tsx";
import { Card, CardHeader } from "../../_components/ui/card.tsx";
import { Link } from "../../_components/ui/link.tsx";
import { QueryLink } from "../../_components/ui/query-link.tsx";

/** It fills rows of two and of three. */
const FOLD_AT = 18;

type RivalsProps = Pick<ModelProfile, "rivals"> & { model: string; query: BoardQuery; unfolded: boolean };

export function Rivals({ model, rivals, query, unfolded }: RivalsProps): ReactNode {
  const shown = unfolded ? rivals : rivals.slice(0, FOLD_AT);
  return (
    <Card>
      <CardHeader
        title="Head to head"
        description="Its wins, ties and losses against each model it has met, strongest first."
      />
      <ul className="grid grid-cols-1 gap-x-2 p-2 sm:grid-cols-2 lg:grid-cols-3">
        {shown.map((rival) => (
          <li key={rival.model}>
            <Link
              href={withParameters("/compare", { ...query, a: model, b: rival.model })}
              className="block rounded-md px-2 py-2.5 hover:bg-sunken"
            >
              <div className="mb-1.5 flex justify-between gap-3">
                <ModelName model={rival.model} />
                <span className="whitespace-nowrap text-muted tabular-nums">{formatRecord(rival)}</span>
              </div>
              <RecordBar record={rival} a={model} />
            </Link>
          </li>
        ))}
      </ul>
      {shown.length < rivals.length && (
        <div className="border-t p-1.5 text-center">
          <QueryLink changes={{ rows: "all" }} className={buttonClass({ variant: "ghost", size: "sm" })}>
            Show all {rivals.length} models
          </QueryLink>
        </div>
      )}
    </Card>
  );
}
