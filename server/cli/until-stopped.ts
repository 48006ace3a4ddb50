import { tell } from "./output.ts";

export type Defer = (stop: () => unknown) => void;

/** Aborts that many seconds after a SIGTERM, or at a second signal. After Ctrl-C it has aborted already. */
export type Patience = (seconds: number) => AbortSignal;

// A signal under npm can arrive twice: from the terminal, and again as npm passes it on.
const ECHO_MS = 1000;
/** Enough to hand trials back, which saves the next worker from waiting for them to lapse. */
const HURRIED_MS = 3000;

/**
 * Runs `start`, waits for a signal to stop, then runs what `start` deferred, last first. Those also run if
 * `start` fails half way. A second signal cuts a drain short, and otherwise ends the process at once.
 */
export async function runUntilStopped(
  start: (defer: Defer, patience: Patience) => Promise<void>,
): Promise<void> {
  const stops: (() => unknown)[] = [];
  const hurry = new AbortController();
  const signalled = nextStopSignal(hurry);
  let stoppingSince: number | undefined;

  function patience(seconds: number): AbortSignal {
    if (stoppingSince === undefined || hurry.signal.aborted) return AbortSignal.abort();
    const spent = new AbortController();
    hurry.signal.addEventListener("abort", () => spent.abort());
    setTimeout(() => spent.abort(), Math.max(0, stoppingSince + seconds * 1000 - performance.now())).unref();
    return spent.signal;
  }

  try {
    await start((stop) => stops.unshift(stop), patience);
    await signalled;
    stoppingSince = performance.now();
    tell(
      hurry.signal.aborted
        ? "Stopping."
        : "Stopping. Work under way may finish; a second signal cuts it short.",
    );
  } finally {
    await runAll(stops);
    // Next keeps timers and watchers that nothing can end.
    setTimeout(() => process.exit(), 100).unref();
  }
}

function nextStopSignal(hurry: AbortController): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  let last: { signal: string; at: number } | undefined;

  function onSignal(signal: string): void {
    if (last?.signal === signal && performance.now() - last.at < ECHO_MS) return;
    if (hurry.signal.aborted) process.exit(1);
    if (last) setTimeout(() => process.exit(1), HURRIED_MS).unref();
    // Only a supervisor sends SIGTERM. Someone at a terminal is waiting.
    if (last || signal !== "SIGTERM") hurry.abort();
    last = { signal, at: performance.now() };
    resolve();
  }
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, onSignal);
  return promise;
}

async function runAll([stop, ...rest]: readonly (() => unknown)[]): Promise<void> {
  if (!stop) return;
  try {
    await stop();
  } finally {
    await runAll(rest);
  }
}
