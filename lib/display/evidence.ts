import type { Citation, CitedPlace } from "../contracts/citation.ts";
import type { Verdict } from "../contracts/verdict.ts";
import { JUDGE } from "../transcript/log.ts";
import { CONVERSATION_PARAMS, cleared, FILE_PARAMS } from "./review-params.ts";

/** Stands where a label would, for the files that came with the task. */
export const ATTACHED = "attached";

export type EvidenceStatus = "verified" | "unverified" | "uncited";

/** One false quote taints a mark, whatever else it cites. */
function evidenceStatus(citations: readonly Citation[] = []): EvidenceStatus {
  if (citations.length === 0) return "uncited";
  return citations.every(({ check }) => check?.status === "verified") ? "verified" : "unverified";
}

/** A criterion that was not assessed claims nothing, so it needs no evidence. */
export function countEvidence({ entries }: Verdict): Record<EvidenceStatus, number> {
  const counts = { verified: 0, unverified: 0, uncited: 0 };
  for (const { level, citations } of entries.flatMap(({ criteria }) => criteria)) {
    if (level !== "cannot_assess") counts[evidenceStatus(citations)] += 1;
  }
  return counts;
}

function spanOf({ first, last }: { first: number; last: number }): string {
  return first === last ? String(first) : `${first}-${last}`;
}

export function describePlace(place: CitedPlace): string {
  if (place.type === "file") {
    const name = place.lines ? `${place.path}:${spanOf(place.lines)}` : place.path;
    return place.attached ? `${name} (attached)` : name;
  }
  return { entry: `its step ${place.number}`, answer: "its answer", judge: "the judge's check" }[place.of];
}

/** The query of the battle's page that shows a place, for a citation about the entry with this label. */
export function queryOfPlace(place: CitedPlace, label: string, quote = ""): Record<string, string | null> {
  const reset = cleared([...FILE_PARAMS, ...CONVERSATION_PARAMS, "attempt"]);
  if (place.type === "file") {
    const line = place.lines ? spanOf(place.lines) : null;
    return { ...reset, tab: "files", agent: place.attached ? ATTACHED : label, file: place.path, line };
  }
  const agent = place.of === "judge" ? JUDGE : label;
  return {
    ...reset,
    tab: "conversations",
    agent,
    step: String(place.seq),
    find: quote.slice(0, 200) || null,
  };
}
