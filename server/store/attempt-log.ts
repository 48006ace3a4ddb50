import { sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { jsonText } from "#db/prepared.ts";
import type { TextDelta } from "#lib/contracts/event.ts";
import { printMoney } from "#lib/pricing/money.ts";
import type { TrialLog } from "../engine/trial/trial.ts";
import { eventAppender, runTopic } from "./events.ts";
import { notify } from "./notices.ts";
import { throughOutage } from "./outage.ts";
import { type Lease, LeaseLost, leaseHolds, trialEvent } from "./trials.ts";

const RELAY_EVERY_MS = 100;
/** JSON can take six bytes for one character, and a notice holds fewer than 8,000. */
const RELAYED_PIECE = /.{1,1200}/gsu;
/**
 * An event's commit does not wait for the disk, since all notifying commits take turns. A crash of Postgres can so
 * lose an attempt's latest events. `close` finds that out, and flushes the rest.
 */
const WITHOUT_FLUSH = sql`set_config('synchronous_commit', 'off', true)`;

const steps = sql`${sql.placeholder("steps")}::int`;

/** An event with no tally has no `steps`, and leaves the trial's as it is. */
const appendUnderLease = eventAppender(
  "append_step",
  sql`
    update trials set
      settings = coalesce(${sql.placeholder("settings")}::text::json, settings),
      usage = case when ${steps} is null then usage else ${sql.placeholder("usage")}::text::json end,
      cost = case when ${steps} is null then cost else ${sql.placeholder("cost")}::numeric end,
      seconds = coalesce(${sql.placeholder("seconds")}::float8, seconds),
      steps = coalesce(${steps}, steps)
    where ${leaseHolds({ id: sql.placeholder("trialId"), attempt: sql.placeholder("attempt") })}
    returning ${WITHOUT_FLUSH}`,
);

/** `after` is the attempt's last step before this text, by which a watcher can tell that it is stale. */
export type RelayedText = TextDelta & { after: number };

/** One attempt's writer. Events are stored in the order given, each only while the lease holds. */
export function createAttemptLog(
  db: Database,
  lease: Lease,
): TrialLog & { close(signal?: AbortSignal): Promise<void> } {
  const { id: trialId, runId, attempt, role, label } = lease;
  let writing: Promise<unknown> = Promise.resolve();
  let lastStep = 0;
  const stored: number[] = [];
  let unsent: Pick<TextDelta, "kind" | "text">[] = [];
  let timer: NodeJS.Timeout | undefined;

  function inTurn(write: () => Promise<void>): Promise<void> {
    const written = writing.then(write);
    writing = written.catch(() => {});
    return written;
  }

  function takeUnsent(): typeof unsent {
    clearTimeout(timer);
    timer = undefined;
    const taken = unsent;
    unsent = [];
    return taken;
  }

  async function send(texts: typeof unsent): Promise<void> {
    const origin = { trialId, attempt, role, label: label ?? undefined, after: lastStep };
    for (const { kind, text } of texts) {
      for (const piece of text.match(RELAYED_PIECE) ?? []) {
        const relayed: RelayedText = { type: "text.delta", ...origin, kind, text: piece };
        await notify(db, runTopic(runId), JSON.stringify(relayed));
      }
    }
  }

  return {
    append(event, tally) {
      const isStep = event.type !== "network.request";
      if (isStep) takeUnsent();
      const columns = {
        settings: jsonText(event.type === "trial.started" ? event.settings : null),
        usage: jsonText(tally?.usage),
        cost: tally && tally.cost !== null ? printMoney(tally.cost) : null,
        seconds: tally?.seconds ?? null,
        steps: tally?.steps ?? null,
      };
      return inTurn(async () => {
        const seq = await appendUnderLease(db, trialEvent(lease, event), columns);
        if (seq === null) throw new LeaseLost();
        stored.push(seq);
        if (isStep) lastStep = seq;
      });
    },

    relay(kind, text) {
      const last = unsent.at(-1);
      if (last?.kind === kind) last.text += text;
      else unsent.push({ kind, text });
      timer ??= setTimeout(() => {
        const texts = takeUnsent();
        // Text that fails to go out is no loss: the stored message follows.
        inTurn(() => send(texts)).catch(() => {});
      }, RELAY_EVERY_MS);
    },

    async close(signal) {
      takeUnsent();
      await writing;
      if (await throughOutage(() => hasGaps(db, lease, stored), signal)) {
        throw new Error(
          "The database has lost some of this attempt's events, so the trial must start again.",
        );
      }
    },
  };
}

/**
 * A worker can outlive a crash of Postgres with its lease intact. Nobody may be judged on what is then left. The
 * count is part of a write, whose commit waits for the disk, so no later crash can lose what it has counted.
 */
async function hasGaps(db: Database, lease: Lease, stored: readonly number[]): Promise<boolean> {
  if (stored.length === 0) return false;
  const first = stored.reduce((least, seq) => Math.min(least, seq));
  const [kept] = await db.execute<{ count: number }>(sql`
    update trials set attempt = attempt where ${leaseHolds(lease)}
    returning (
      select count(*)::int from events
      where trial_id = ${lease.id} and events.attempt = ${lease.attempt} and seq >= ${first}
    ) as count`);
  return kept !== undefined && kept.count < stored.length;
}
