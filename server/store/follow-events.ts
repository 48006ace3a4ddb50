import type { Database } from "#db/client.ts";
import type { LoggedEvent, TextDelta } from "#lib/contracts/event.ts";
import type { Notices } from "./notices.ts";
import { throughOutage } from "./outage.ts";
import { CATCH_UP, PAGE, RunFeed } from "./run-feed.ts";

/** A watcher that falls this far behind loses streamed text, never events. */
export const MOST_UNREAD = 1000;

export type Following = { runId: string; after: number; deltas: boolean; signal: AbortSignal };

/** What has come since the last batch, and how many in this process follow the run. */
export type Batch = { arrivals: (LoggedEvent | TextDelta)[]; followers: number };

/**
 * Yields a run's stored events and then its new ones, in order, until its last one has ended it. Nothing is read
 * until the caller asks, so a slow reader holds a page of events at most.
 */
export async function* followEvents(
  arena: { db: Database; notices: Notices },
  { runId, after, deltas, signal }: Following,
): AsyncGenerator<Batch> {
  let inbox = [CATCH_UP];
  let wake = (): void => {};
  const onAbort = (): void => wake();
  // Listening starts before the first read, so that no event can fall between the two.
  const joining = () =>
    RunFeed.join(arena, runId, (news) => {
      inbox = inbox.concat(deltas ? news : news.filter(({ kind }) => kind === "stored"));
      if (inbox.length > MOST_UNREAD) inbox = [CATCH_UP];
      wake();
    });
  const { feed, leave } = await throughOutage(joining, signal);
  signal.addEventListener("abort", onAbort);

  let sent = after;
  let arrivals: Batch["arrivals"] = [];
  const lastSteps = new Map<string, number>();
  try {
    for (let ended = false; !ended && !signal.aborted; ) {
      const news = inbox.shift();
      if (news === undefined) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      } else if (news.kind === "text") {
        if (news.after >= (lastSteps.get(news.delta.trialId) ?? 0)) arrivals.push(news.delta);
      } else if (news.upTo > sent) {
        const { events, isLast } = await throughOutage(() => feed.read(sent), signal);
        for (const event of events) {
          sent = event.seq;
          if ("trialId" in event && event.type !== "network.request") lastSteps.set(event.trialId, sent);
        }
        arrivals.push(...events);
        if (events.length === PAGE) inbox.unshift(CATCH_UP);
        ended = isLast;
      }

      const needsRead = inbox[0]?.kind === "stored" && inbox[0].upTo > sent;
      if (arrivals.length === 0 || !(ended || needsRead || inbox.length === 0)) continue;
      yield { arrivals, followers: feed.followers };
      arrivals = [];
    }
  } finally {
    leave();
    signal.removeEventListener("abort", onAbort);
  }
}
