import { sql } from "drizzle-orm";
import { fromDrizzle, type Job, PgBoss } from "pg-boss";
import type { Logger } from "pino";
import type { Transaction } from "#db/client.ts";
import { notify } from "./notices.ts";
import { type Line, Turns } from "./turns.ts";

/** The queue that every worker takes from. A command that works its own jobs has one to itself. */
export const SHARED_QUEUE = "trials";

/** A job whose worker has been silent for this long goes to another. It is the least that pg-boss takes. */
export const HEARTBEAT_SECONDS = 10;

const JOB_RULES = {
  heartbeatSeconds: HEARTBEAT_SECONDS,
  expireInSeconds: 24 * 60 * 60,
  // A trial counts its own attempts and ends itself, so the queue must never be the one to give up.
  retryLimit: 1000,
  deleteAfterSeconds: 60 * 60,
};

export type TrialJob = Job<{ trialId: string }>;

/** Where a job stands: owners take turns, and `priority` orders one owner's jobs. */
export type Standing = {
  owner?: string;
  priority: number;
  /** It carries on work that has had its turn. */
  begun?: boolean;
};

export type NewJob = Standing & { trialId: string; delaySeconds?: number };

/** Above any that a job is queued with. */
const PUT_BACK_PRIORITY = 1_000_000_000;

/** Two selects, since each has an index of its own. */
const READ_LINES = `
  select coalesce(group_id, '') as owner, sum(running)::int as running, count(priority)::int as waiting,
    count(*) filter (where priority = ${PUT_BACK_PRIORITY})::int as "putBack",
    coalesce(max(priority), 0) as priority, bool_or(begun) as begun
  from (
    select group_id, 0 as running, priority, state = 'retry' or data @> '{"begun": true}' as begun
    from pgboss.job where name = $1 and state < 'active' and not blocked and start_after <= now()
    union all
    select group_id, 1, null, false from pgboss.job where name = $1 and state = 'active' and group_id is not null
  ) as jobs
  group by group_id`;

/** pg-boss deletes a job that has waited two weeks, as one does in a home that is put away with a battle queued. */
const KEEP_WAITING = `
  update pgboss.job set keep_until = now() + interval '14 days'
  where name = $1 and state < 'active' and keep_until < now() + interval '1 day'`;

const MOVE_TO_FRONT = `
  update pgboss.job set priority = ${PUT_BACK_PRIORITY}
  where name = $1 and state = 'retry' and priority < ${PUT_BACK_PRIORITY}`;

export const queueTopic = (queue: string): string => `queue:${queue}`;

export interface Queue {
  create(queue: string): Promise<void>;
  drop(queue: string): Promise<void>;
  /** The jobs exist if and only if the transaction commits. */
  add(tx: Transaction, queue: string, jobs: readonly NewJob[]): Promise<void>;
  /** Takes the jobs whose turn it is. */
  take(queue: string, most: number): Promise<TrialJob[]>;
  keepAlive(queue: string, jobs: readonly TrialJob[]): Promise<void>;
  complete(job: TrialJob): Promise<void>;
  /** Puts the job back for any worker to take. */
  giveBack(job: TrialJob): Promise<void>;
  /** Puts back the jobs of workers that have gone silent, and moves all that were put back to the front. */
  reclaim(queue: string): Promise<void>;
  close(): Promise<void>;
}

export function connectQueue(databaseUrl: string, log: Logger): Queue {
  const boss = new PgBoss({
    connectionString: databaseUrl,
    max: 3,
    schedule: false,
    supervise: false,
    monitorIntervalSeconds: 1,
  });
  boss.on("error", (error) => log.warn({ err: error }, "The queue reported an error."));

  // Most requests never touch the queue, so it connects on first use.
  let starting: Promise<PgBoss> | undefined;
  function started(): Promise<PgBoss> {
    starting ??= boss
      .start()
      .then(() => boss.createQueue(SHARED_QUEUE, JOB_RULES))
      .then(
        () => boss,
        (error: unknown) => {
          starting = undefined;
          throw error;
        },
      );
    return starting;
  }

  const turns = new Map<string, Turns>();
  async function take(queue: string, most: number): Promise<TrialJob[]> {
    const lines: Line[] = (await (await started()).getDb().executeSql(READ_LINES, [queue])).rows;
    const dealer = turns.get(queue) ?? new Turns();
    turns.set(queue, dealer);

    const taken: TrialJob[] = [];
    for (const [owner, batchSize] of dealer.deal(lines, most)) {
      // pg-boss can leave groups out, but cannot be asked for one.
      const ignoreGroups = lines.flatMap((line) => (line.owner === owner ? [] : line.owner));
      try {
        taken.push(...(await boss.fetch<TrialJob["data"]>(queue, { batchSize, ignoreGroups })));
      } catch (error) {
        // Those that are taken would lie idle until they lapsed. The next take meets the error again.
        if (taken.length > 0) break;
        throw error;
      }
    }
    return taken;
  }

  async function reclaim(queue: string): Promise<void> {
    await (await started()).getDb().executeSql(KEEP_WAITING, [queue]);
    await boss.supervise(queue, { reindex: false });
    await boss.getDb().executeSql(MOVE_TO_FRONT, [queue]);
  }

  return {
    create: async (queue) => (await started()).createQueue(queue, JOB_RULES),
    drop: async (queue) => (await started()).deleteQueue(queue),
    async add(tx, queue, jobs) {
      await started();
      for (const { trialId, owner, priority, begun, delaySeconds } of jobs) {
        const options = { priority, startAfter: delaySeconds, ...(owner && { group: { id: owner } }) };
        await boss.send(queue, { trialId, begun }, { ...options, db: fromDrizzle(tx, sql) });
      }
      await notify(tx, queueTopic(queue));
    },
    take,
    async keepAlive(queue, jobs) {
      if (jobs.length > 0) await boss.touch(queue, [...jobs]);
    },
    complete: async (job) => void (await boss.complete(job.name, job)),
    giveBack: async (job) => void (await boss.fail(job.name, job)),
    reclaim,
    async close() {
      if (!starting) return;
      await starting.catch(() => {});
      await boss.stop({ graceful: false });
    },
  };
}
