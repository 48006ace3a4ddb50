import { z } from "zod";
import { formatDate } from "../display/time.ts";
import { MeleeError } from "../errors.ts";

const days = z.int().min(1).max(36_500).optional();

/** `retention` in `melee.yaml`. With no limit, nothing is ever removed. */
export const retentionSchema = z.strictObject({
  filesDays: days,
  conversationsDays: days,
  /** For both parts of what is private, where that is sooner. */
  privateDays: days,
  filesGb: z.number().positive().optional(),
});
export type Retention = z.infer<typeof retentionSchema>;

/** What retention can take from a battle, a suite's trial or an economy's day. Results and costs always stay. */
export const PARTS = ["files", "conversations"] as const;
export type Part = (typeof PARTS)[number];

export const removedSchema = z
  .object({ files: z.iso.datetime().nullable(), conversations: z.iso.datetime().nullable() })
  .describe("When the arena's retention limits removed each part. Removed files are not listed");
export type Removed = z.infer<typeof removedSchema>;

export const REMOVED_AT = { files: "filesRemovedAt", conversations: "conversationsRemovedAt" } as const;

/** The columns in which a row keeps that. */
export type RemovalMarks = Record<(typeof REMOVED_AT)[Part], Date | null>;

export function removedFrom({ filesRemovedAt, conversationsRemovedAt }: RemovalMarks): Removed {
  return {
    files: filesRemovedAt?.toISOString() ?? null,
    conversations: conversationsRemovedAt?.toISOString() ?? null,
  };
}

/** A sentence on those of `parts` that are gone, or `null` if none is. */
export function describeRemoval(removed: Removed, parts: readonly Part[] = PARTS): string | null {
  const gone = parts.filter((part) => removed[part] !== null);
  const last = gone
    .flatMap((part) => removed[part] ?? [])
    .sort()
    .at(-1);
  if (!last) return null;
  return `Its ${gone.join(" and ")} were removed on ${formatDate(last)}, under this arena's retention limits.`;
}

/** `refusal` says what cannot be done without those parts, and comes first. */
export function requireKept(row: RemovalMarks, parts: readonly Part[], refusal: string): void {
  const removal = describeRemoval(removedFrom(row), parts);
  if (removal) throw new MeleeError("removed", `${refusal} ${removal}`);
}
