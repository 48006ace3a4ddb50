import { battleUrl } from "#lib/display/battle.ts";
import type { Crowd } from "#lib/transcript/crowd.ts";
import type { Arrival } from "#lib/transcript/log.ts";

const BATCH_MS = 50;
const RETRY_MS = { first: 500, longest: 15_000 };

/** How far a battle's events have been read. It outlives a connection, so the next one resumes. */
export type Position = { seq: number; ended: boolean };

export type Connection = "open" | "lost" | "complete";

type Listener = {
  onArrivals(arrivals: Arrival[], viewers: number): void;
  onConnection(connection: Connection): void;
};

/** Reads a battle's events in batches until its last, through any lost connection. Returns how to stop. */
export function followEvents(battleId: string, position: Position, listener: Listener): () => void {
  let source: EventSource;
  let batch: Arrival[] = [];
  let viewers = 1;
  let flushTimer: number | undefined;
  let retryTimer: number | undefined;
  let retryMs = RETRY_MS.first;

  function flush(): void {
    clearTimeout(flushTimer);
    flushTimer = undefined;
    if (batch.length > 0) listener.onArrivals(batch, viewers);
    batch = [];
  }

  function connect(): void {
    source = new EventSource(`${battleUrl(battleId)}/events?deltas=1&viewers=1&after=${position.seq}`);
    source.onopen = () => {
      retryMs = RETRY_MS.first;
      listener.onConnection("open");
    };
    source.onmessage = ({ data }) => {
      const arrival: Arrival | Crowd = JSON.parse(data);
      if (arrival.type === "stream.viewers") {
        viewers = arrival.count;
        return;
      }
      if (arrival.type !== "text.delta")
        Object.assign(position, { seq: arrival.seq, ended: arrival.type === "battle.ended" });
      batch.push(arrival);
      flushTimer ??= window.setTimeout(flush, BATCH_MS);
    };
    // This also fires when the server closes the stream. Left to itself, the browser would reopen a
    // finished stream for ever, and give up for good on a proxy's 502.
    source.onerror = () => {
      source.close();
      flush();
      listener.onConnection(position.ended ? "complete" : "lost");
      if (position.ended) return;
      retryTimer = window.setTimeout(connect, retryMs);
      retryMs = Math.min(retryMs * 2, RETRY_MS.longest);
    };
  }

  connect();
  return () => {
    source.close();
    clearTimeout(retryTimer);
    flush();
  };
}
