import type { Battle, Entry } from "../contracts/battle.ts";
import type { Ranking } from "../contracts/board.ts";
import type { SandboxKind } from "../contracts/trial.ts";
import { QUALITY_BANDS } from "../contracts/verdict.ts";
import { resolveLink } from "./files.ts";
import { encodePath } from "./workspace.ts";

export type Place = { place: number; tied: boolean };

/** Places as in a race: after two tied for first comes third. */
export function placesOf(ranking: Ranking | null): Map<string, Place> {
  const places = new Map<string, Place>();
  for (const group of ranking ?? []) {
    const place = places.size + 1;
    for (const name of group) places.set(name, { place, tied: group.length > 1 });
  }
  return places;
}

/** In label order, as the judge saw them, so that columns never move while a battle runs. */
export function inLabelOrder(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => a.label.localeCompare(b.label));
}

export function qualityWords(quality: number): string {
  return QUALITY_BANDS.find(({ from }) => quality >= from)?.words ?? "";
}

export const SANDBOX_WORDS: Record<SandboxKind, { name: string; isolation: string }> = {
  vm: { name: "Virtual machine", isolation: "its own kernel" },
  namespace: { name: "Namespace", isolation: "shared kernel, not a VM" },
  docker: { name: "Docker", isolation: "a container" },
  kubernetes: { name: "Kubernetes", isolation: "a pod" },
};

export const PHASES = ["Queue", "Rubric", "Work", "Judging", "Verdict"] as const;

/** The index of the phase that a battle is in, or stopped in. */
export function phaseOf({ status, rubric, entries }: Battle): number {
  const worked = entries.every((entry) => entry.status === "ended" && entry.outcome !== "cancelled");
  if (status === "judged") return PHASES.indexOf("Verdict");
  if (status === "judging" || (rubric && worked)) return PHASES.indexOf("Judging");
  if (rubric) return PHASES.indexOf("Work");
  return PHASES.indexOf(status === "queued" ? "Queue" : "Rubric");
}

export function battleUrl(id: string): string {
  return `/api/v1/battles/${id}`;
}

/** Where a file's bytes are: an entry's, or with no label an attached one. */
export function fileUrl(battleId: string, label: string | null, path: string): string {
  const owner = label === null ? "" : `/entries/${label}`;
  return `${battleUrl(battleId)}${owner}/files/${encodePath(path)}`;
}

/** Where a link in an entry's answer leads: to one of its own files, or nowhere. */
export function linkedFileUrl(battle: Battle, { label, artifacts }: Entry, link: string): string | undefined {
  const path = resolveLink(link, "");
  return artifacts.some((file) => file.path === path) ? fileUrl(battle.id, label, path) : undefined;
}
