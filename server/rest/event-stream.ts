import { KEEP_ALIVE_MS } from "../site/keep-alive.ts";

/** All who follow a run are given the same objects, so each is encoded once. */
const frames = new WeakMap<object, Buffer>();

/** One with a `seq` carries it as its id, which a client sends back to resume. */
function frameOf(event: object): Buffer {
  const known = frames.get(event);
  if (known) return known;
  const frame = Buffer.from(
    `${"seq" in event ? `id: ${event.seq}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  frames.set(event, frame);
  return frame;
}

/** Server-sent events, each batch in one write. The next is asked for only when the reader has room for it. */
export async function eventStream<Batch>(
  open: (signal: AbortSignal) => Promise<AsyncGenerator<Batch>>,
  eventsIn: (batch: Batch) => readonly object[],
): Promise<Response> {
  const gone = new AbortController();
  const batches = await open(gone.signal);
  let keepAlive: NodeJS.Timeout | undefined;

  const bytes = new ReadableStream<Uint8Array>({
    start(controller) {
      controller.enqueue(Buffer.from(": open\n\n"));
      keepAlive = setInterval(() => {
        if ((controller.desiredSize ?? 0) > 0) controller.enqueue(Buffer.from(": alive\n\n"));
      }, KEEP_ALIVE_MS);
    },
    async pull(controller) {
      const { done, value } = await batches.next().catch((error: unknown) => {
        clearInterval(keepAlive);
        throw error;
      });
      if (gone.signal.aborted) return;
      if (done) {
        clearInterval(keepAlive);
        controller.close();
      } else {
        controller.enqueue(Buffer.concat(eventsIn(value).map(frameOf)));
      }
    },
    async cancel() {
      clearInterval(keepAlive);
      gone.abort();
      await batches.return(undefined);
    },
  });

  return new Response(bytes, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    },
  });
}
