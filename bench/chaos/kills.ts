import { setTimeout as sleep } from "node:timers/promises";
import { killPostgres } from "#tests/support/postgres-crash.ts";
import { type Call, type Kill, POSTGRES } from "./evidence.ts";
import type { Workers } from "./workers.ts";

type Seconds = readonly [least: number, most: number];

const FIRST_KILL: Seconds = [1, 5];
/** Long enough that a takeover is mostly over, so that each is timed from the kill that caused it. */
const BETWEEN_WORKERS: Seconds = [16, 28];
const BETWEEN_DATABASES: Seconds = [15, 50];
const UNTIL_REPLACED: Seconds = [0, 3];

type Scene = {
  home: string;
  workers: Workers;
  calls: readonly Call[];
  randomFor(purpose: number): () => number;
  onKill(kill: Kill): void;
  signal: AbortSignal;
};

/** Kills workers and Postgres until `signal` aborts. Workers are replaced; Postgres is theirs to start again. */
export async function killAtRandom({
  home,
  workers,
  calls,
  randomFor,
  onKill,
  signal,
}: Scene): Promise<void> {
  const wait = (random: () => number, [least, most]: Seconds): Promise<void> =>
    sleep((least + random() * (most - least)) * 1000, undefined, { signal });

  /** A kill that cut nothing off would prove nothing. */
  async function busyWorkers(): Promise<string[]> {
    while (true) {
      const open = calls.filter(({ answeredAt, worker }) => !answeredAt && workers.has(worker));
      if (open.length > 0) return [...new Set(open.map(({ worker }) => worker))].sort();
      await sleep(20, undefined, { signal });
    }
  }

  async function killWorkers(random: () => number): Promise<void> {
    for (let gap = FIRST_KILL; ; gap = BETWEEN_WORKERS) {
      await wait(random, gap);
      const busy = await busyWorkers();
      const victim = busy[Math.floor(random() * busy.length)] ?? "";
      onKill({ at: Date.now(), victim });
      await workers.stop(victim, "SIGKILL");
      await wait(random, UNTIL_REPLACED);
      await workers.start();
    }
  }

  async function killDatabases(random: () => number): Promise<void> {
    for (let gap = FIRST_KILL; ; gap = BETWEEN_DATABASES) {
      await wait(random, gap);
      await busyWorkers();
      onKill({ at: Date.now(), victim: POSTGRES });
      killPostgres(home);
    }
  }

  const untilAborted = (error: unknown): void => {
    if (!signal.aborted) throw error;
  };
  await Promise.all([
    killWorkers(randomFor(1)).catch(untilAborted),
    killDatabases(randomFor(2)).catch(untilAborted),
  ]);
}
