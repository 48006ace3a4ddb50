import { eq, max } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { suiteTrials } from "#db/schema/suite.ts";
import type { RemovalMarks } from "#lib/contracts/retention.ts";

/** When retention last took each part from any of a run's trials. */
export async function removalsIn(db: Queryable, run: { id: string }): Promise<RemovalMarks> {
  const [marks] = await db
    .select({
      filesRemovedAt: max(suiteTrials.filesRemovedAt),
      conversationsRemovedAt: max(suiteTrials.conversationsRemovedAt),
    })
    .from(suiteTrials)
    .where(eq(suiteTrials.suiteRunId, run.id));
  return marks ?? { filesRemovedAt: null, conversationsRemovedAt: null };
}
