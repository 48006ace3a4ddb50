import { setTimeout as sleep } from "node:timers/promises";
import { catchUpBoards, refineBoards } from "../services/boards/keep-fresh.ts";
import type { Runtime } from "../services/runtime.ts";
import { BOARDS_TOPIC } from "../store/boards.ts";
import { ORDERINGS_TOPIC } from "../store/orderings.ts";

/** Picks up after a refit that failed, and the bootstraps of workers that died. */
const SWEEP_MS = 30_000;
/** A bootstrap takes most of the cores, so it waits until open pages have drawn the verdict before it. */
const QUIET_MS = 2000;

type Lane = { ask(): void; close(): Promise<void> };

/** Runs one job at a time. However often it is asked during a run, it runs once more. */
function lane(runtime: Runtime, job: () => Promise<void>): Lane {
  let tail = Promise.resolve();
  let state: "ready" | "asked" | "closed" = "ready";
  async function run(): Promise<void> {
    if (state === "closed") return;
    state = "ready";
    await job().catch((error: unknown) => runtime.log.warn({ err: error }, "A board could not be refitted."));
  }
  return {
    ask() {
      if (state !== "ready") return;
      state = "asked";
      tail = tail.then(run);
    },
    close() {
      state = "closed";
      return tail;
    },
  };
}

/** Keeps the boards fitted ahead of their readers: the Hessian's intervals at once, the bootstrap after. */
export async function startBoardRefits(runtime: Runtime): Promise<{ stop(): Promise<void> }> {
  let unchanged = new AbortController();
  const refining = lane(runtime, async () => {
    const { signal } = unchanged;
    const quiet = await sleep(QUIET_MS, true, { signal }).catch(() => false);
    if (quiet) await refineBoards(runtime, signal);
  });
  const catchingUp = lane(runtime, async () => {
    try {
      await catchUpBoards(runtime);
    } finally {
      if (unchanged.signal.aborted) unchanged = new AbortController();
      refining.ask();
    }
  });

  // A new verdict outdates a running bootstrap, and its own refit needs the cores.
  function onVerdict(): void {
    unchanged.abort();
    catchingUp.ask();
  }
  const unlisten = await Promise.all([
    runtime.notices.listen(ORDERINGS_TOPIC, onVerdict),
    runtime.notices.listen(BOARDS_TOPIC, refining.ask),
  ]);
  const sweep = setInterval(catchingUp.ask, SWEEP_MS);
  catchingUp.ask();

  return {
    async stop() {
      clearInterval(sweep);
      for (const stop of unlisten) stop();
      const closed = [catchingUp.close(), refining.close()];
      unchanged.abort();
      await Promise.all(closed);
    },
  };
}
