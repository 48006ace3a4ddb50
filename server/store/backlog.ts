import { sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { ARENA_SOURCE } from "#lib/contracts/result.ts";
import { SHARED_QUEUE } from "./queue.ts";

/** What the arena has yet to do. */
export type Backlog = {
  /** On the shared queue and due, so not an entry whose battle is still being planned or waits for money. */
  waitingTrials: number;
  oldestWaitSeconds: number;
  runningTrials: number;
  battlesWaitingForMoney: number;
  /** Changes to the arena's orderings that one of its two main boards does not hold yet. */
  boardLag: number;
};

type Queued = Pick<Backlog, "waitingTrials" | "oldestWaitSeconds">;

export async function readBacklog(db: Database): Promise<Backlog> {
  const [{ hasQueue, ...rest }] = (await db.execute(sql`
    select
      to_regclass('pgboss.job') is not null as "hasQueue",
      (select count(*)::int from trials where status = 'running') as "runningTrials",
      (select count(*)::int from battles
        where ended_at is null and not exists (select from holds where run_id = battles.id)
      ) as "battlesWaitingForMoney",
      coalesce((
        select revision - coalesce((select min(revision) from boards where source_id = sources.id and unfiltered), 0)
        from sources where name = ${ARENA_SOURCE}
      ), 0) as "boardLag"`)) as unknown as [Omit<Backlog, keyof Queued> & { hasQueue: boolean }];

  // pg-boss makes its tables when it is first used.
  const [queued] = hasQueue
    ? await db.execute<Queued>(sql`
        select count(*)::int as "waitingTrials",
          coalesce(extract(epoch from now() - min(start_after)), 0)::float8 as "oldestWaitSeconds"
        from pgboss.job where name = ${SHARED_QUEUE} and state < 'active' and start_after <= now()`)
    : [];
  return { waitingTrials: 0, oldestWaitSeconds: 0, ...queued, ...rest };
}
