import { sql } from "drizzle-orm";
import { looseBlobs } from "#db/schema/deletion.ts";
import type { Part, Retention } from "#lib/contracts/retention.ts";
import { sweepBlobs } from "../../store/loose-blobs.ts";
import { type Context, requireAdmin } from "../context.ts";
import type { Runtime } from "../runtime.ts";
import { clearExpired, type Expired } from "./expired.ts";
import { type Ages, findOlder, type Kind, removePart } from "./remove.ts";

const NEVER = Number.POSITIVE_INFINITY;
/** However far over its ceiling an arena is, people get a day to look at their work. */
const YOUNGEST_UNDER_CEILING_DAYS = 1;
/** For each part. A worker comes back for the rest. */
const MOST_A_ROUND = 5000;

export type Counts = Record<Kind, number>;

export type Pruned = {
  dryRun: boolean;
  limits: Retention;
  /** `bytes` counts each file once. Any that something else still has stays stored. */
  files: Counts & { bytes: number };
  conversations: Counts;
  expired: Expired;
};

type Round = { dryRun: boolean; most?: number; signal?: AbortSignal };

/** Two rounds at once would each remove all that is over the ceiling. */
const LOCK = sql`hashtext('melee.prune')`;

/** Applies the retention limits to everything now, after any round that is under way, and sweeps. */
export async function prune(
  context: Context,
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<Pruned> {
  requireAdmin(context);
  if (dryRun) return pruneOnce(context, { dryRun });
  const pruned = await context.db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(${LOCK})`);
    return pruneOnce(context, { dryRun });
  });
  await sweepBlobs(context.db, context.blobs);
  return pruned;
}

/** A worker's round. It does nothing while another is at it. */
export async function pruneSome(runtime: Runtime, signal: AbortSignal): Promise<void> {
  await runtime.db.transaction(async (tx) => {
    const [lock] = await tx.execute<{ taken: boolean }>(
      sql`select pg_try_advisory_xact_lock(${LOCK}) as taken`,
    );
    if (lock?.taken) await pruneOnce(runtime, { dryRun: false, most: MOST_A_ROUND, signal });
  });
}

async function pruneOnce(runtime: Runtime, round: Round): Promise<Pruned> {
  return {
    dryRun: round.dryRun,
    limits: runtime.config.retention,
    files: await pruneFiles(runtime, round),
    conversations: await pruneConversations(runtime, round),
    expired: await clearExpired(runtime, round),
  };
}

function agesFor(part: Part, retention: Retention): Ages {
  const days = retention[`${part}Days`] ?? NEVER;
  return { public: days, private: Math.min(days, retention.privateDays ?? NEVER) };
}

const noCounts = (): Counts => ({ battles: 0, suiteTrials: 0, economyDays: 0 });

async function pruneConversations({ db, config }: Runtime, round: Round): Promise<Counts> {
  const counts = noCounts();
  for (const subject of await findOlder(
    db,
    "conversations",
    agesFor("conversations", config.retention),
    round.most,
  )) {
    if (round.signal?.aborted) break;
    if (await removePart(db, subject, "conversations", round)) counts[subject.kind] += 1;
  }
  return counts;
}

/** First those that are too old, and then, while the rest are over the ceiling, the oldest of those. */
async function pruneFiles(runtime: Runtime, round: Round): Promise<Pruned["files"]> {
  const { db, config } = runtime;
  const counts = { ...noCounts(), bytes: 0 };
  const { excess, leaving } = await overCeiling(runtime, round);
  const done = new Set<string>();

  async function removeOlder(ages: Ages, isEnough = (): boolean => false): Promise<void> {
    for (const subject of isEnough() ? [] : await findOlder(db, "files", ages, round.most)) {
      if (round.signal?.aborted || isEnough()) return;
      const key = `${subject.id} ${subject.day}`;
      const files = !done.has(key) && (await removePart(db, subject, "files", round));
      if (!files) continue;
      done.add(key);
      counts[subject.kind] += 1;
      for (const { sha256, bytes } of files) {
        if (!leaving.has(sha256)) counts.bytes += bytes;
        leaving.add(sha256);
      }
    }
  }

  await removeOlder(agesFor("files", config.retention));
  const youngest = YOUNGEST_UNDER_CEILING_DAYS;
  await removeOlder({ public: youngest, private: youngest }, () => counts.bytes >= excess);
  return counts;
}

/** What waits for the sweep counts as gone. Should some of it stay, a later round sees that: it errs towards keeping. */
async function overCeiling(
  { db, blobs, config }: Runtime,
  { signal }: Round,
): Promise<{ excess: number; leaving: Set<string> }> {
  const { filesGb } = config.retention;
  if (filesGb === undefined) return { excess: 0, leaving: new Set() };
  const leaving = new Set((await db.select().from(looseBlobs)).map(({ sha256 }) => sha256));
  let stored = 0;
  for await (const { sha256, bytes } of blobs.list()) {
    if (signal?.aborted) break;
    if (!leaving.has(sha256)) stored += bytes;
  }
  return { excess: stored - filesGb * 2 ** 30, leaving };
}
