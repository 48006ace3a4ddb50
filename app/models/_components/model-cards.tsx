"use client";

import { type ReactNode, useState } from "react";
import { modelHref } from "#lib/boards/links.ts";
import { scoreRange } from "#lib/boards/scale.ts";
import { receiveBoard, type SentBoard } from "#lib/boards/sent.ts";
import { DEMO_SOURCE } from "#lib/contracts/result.ts";
import type { BoardQuery } from "#lib/contracts/standings.ts";
import { modelColor } from "#lib/display/model-color.ts";
import { formatOrdinal, plural } from "#lib/display/number.ts";
import { formatUsd } from "#lib/pricing/money.ts";
import { IntervalBar } from "../../_components/boards/interval-bar.tsx";
import { ProvisionalBadge, Score } from "../../_components/boards/standing-row.tsx";
import { ModelName } from "../../_components/model-name.tsx";
import { Button } from "../../_components/ui/button.tsx";
import { Input } from "../../_components/ui/field.tsx";
import { Link } from "../../_components/ui/link.tsx";
import { useUrlState } from "../../_components/url-state.ts";

/** It fills rows of two and of three. The search looks through them all. */
const FOLD_AT = 24;

export function ModelCards({ sent, query }: { sent: SentBoard; query: BoardQuery }): ReactNode {
  const board = receiveBoard(sent);
  const [extent, setExtent] = useUrlState("rows");
  const [shared, share] = useUrlState("search");
  // The address changes a moment after the key, which is too late for a controlled input's caret.
  const [search, setSearch] = useState(shared);
  const rows = board.models.filter(({ model }) => model.toLowerCase().includes(search.trim().toLowerCase()));
  const shown = extent === "all" ? rows : rows.slice(0, FOLD_AT);
  const range = scoreRange(board.models);
  return (
    <>
      <Input
        type="search"
        aria-label="Find a model"
        placeholder={`Find among ${plural(board.models.length, "model")}`}
        className="sm:max-w-xs"
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
          share(target.value);
        }}
      />
      {rows.length === 0 && (
        <p className="py-8 text-center text-muted">No ranked model has that in its name.</p>
      )}
      <ul className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {shown.map((row) => (
          <li key={row.model}>
            <Link
              href={modelHref(row.model, query)}
              className="block rounded-lg border bg-surface p-4 shadow-raised hover:border-line-strong"
            >
              <div className="mb-3 flex items-center justify-between gap-3">
                <ModelName model={row.model} scripted={board.source === DEMO_SOURCE} />
                <Score row={row} />
              </div>
              <IntervalBar
                interval={row}
                range={range}
                color={modelColor(row.model)}
                provisional={row.provisional}
              />
              <div className="mt-3 flex h-5 items-center justify-between gap-3 text-muted text-xs">
                <span className="truncate">
                  {formatOrdinal(row.rank)}
                  {row.component > 0 && ` in group ${row.component + 1}`} · {plural(row.battles, "battle")}
                  {row.medianCostUsd !== null && ` · ${formatUsd(row.medianCostUsd)} a task`}
                </span>
                {row.provisional && <ProvisionalBadge />}
              </div>
            </Link>
          </li>
        ))}
      </ul>
      {shown.length < rows.length && (
        <Button className="self-center" onClick={() => setExtent("all")}>
          Show all {rows.length} models
        </Button>
      )}
    </>
  );
}
