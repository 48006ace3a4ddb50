import { Archive } from "lucide-react";
import type { ReactNode } from "react";
import { describeRemoval, type Part, type Removed } from "#lib/contracts/retention.ts";
import { EmptyState } from "./ui/empty-state.tsx";
import { Notice } from "./ui/notice.tsx";

/** `stays` is a sentence on what is still there. */
type RemovalProps = { removed: Removed; stays: string };

export function RemovalNotice({ removed, stays }: RemovalProps): ReactNode {
  const removal = describeRemoval(removed);
  return (
    removal && (
      <Notice title="Partly removed.">
        {removal} {stays}
      </Notice>
    )
  );
}

/** Shows its children unless retention has taken the part that they need. */
export function IfKept({
  removed,
  part,
  children,
}: {
  removed: Removed;
  part: Part | undefined;
  children: ReactNode;
}): ReactNode {
  const removal = part && describeRemoval(removed, [part]);
  if (!removal) return children;
  return (
    <EmptyState icon={Archive} title={`The ${part} are no longer kept`}>
      {removal}
    </EmptyState>
  );
}
