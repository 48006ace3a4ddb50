import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "#db/client.ts";
import { migrateDatabase } from "#db/migrate.ts";
import { pythonRandom } from "#lib/faults/python-random.ts";
import { readEnv } from "#server/env.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { connectRuntime, type Runtime } from "#server/services/runtime.ts";
import { joinCluster } from "#server/store/cluster/cluster.ts";
import { throughOutage } from "#server/store/outage.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { writeConfig } from "#tests/support/config.ts";
import { testVariables } from "#tests/support/variables.ts";
import type { Evidence, Kill, Sighting } from "./evidence.ts";
import { killAtRandom } from "./kills.ts";
import { CONTESTANTS, KEY_VARIABLE, startChaosProvider, taskOf } from "./provider.ts";
import { countOpen, readRecords, readResults } from "./records.ts";
import { Workers } from "./workers.ts";

const WORKERS = 3;
const MEMBERS = 4;
const LOOK_MS = 1000;
/** With no trial ending for this long, the run is over, and its open battles are a miss. */
const STUCK_MS = 120_000;

export type Chaos = { battles: number; seed: number; tell(line: string): void };

/** Plays the battles through the kills, in a home of its own, and gives what each witness saw. */
export async function runChaos({ battles, seed, tell }: Chaos): Promise<Evidence> {
  const randomFor = (purpose: number): (() => number) => pythonRandom(seed * 10 + purpose);
  const closers: (() => Promise<unknown>)[] = [];
  try {
    const home = await mkdtemp(join(tmpdir(), "melee-chaos-"));
    closers.unshift(() => rm(home, { recursive: true, force: true, maxRetries: 3 }));
    const provider = await startChaosProvider(randomFor(0));
    closers.unshift(provider.close);
    await writeConfig(home, { ...provider.config, limits: { dailyUsd: 10_000 } });

    // Not `openRuntime`, which would start a dead Postgres again. The workers must do that.
    const env = readEnv(testVariables({ MELEE_HOME: home, [KEY_VARIABLE]: "unused", MELEE_LOG: "error" }));
    const cluster = await joinCluster(env);
    closers.unshift(cluster.leave);
    await migrateDatabase(cluster.url, env.root);
    const runtime = await connectRuntime(env, cluster.url);
    closers.unshift(runtime.close);

    const workers = new Workers({ MELEE_HOME: home });
    closers.unshift(() => workers.stopAll());
    await Promise.all(Array.from({ length: WORKERS }, () => workers.start()));
    await submitAll(runtime, battles);

    const { calls } = provider;
    const startedAt = Date.now();
    const kills: Kill[] = [];
    const over = new AbortController();
    function onKill(kill: Kill): void {
      kills.push(kill);
      tell(
        `${((kill.at - startedAt) / 1000).toFixed(1)} s: killed ${kill.victim}, after ${calls.length} calls.`,
      );
    }
    const [sightings] = await Promise.all([
      watchResults(runtime.db).finally(() => over.abort()),
      killAtRandom({ home, workers, calls, randomFor, onKill, signal: over.signal }),
    ]);
    const records = await throughOutage(() => readRecords(runtime.db), AbortSignal.timeout(STUCK_MS));
    return { submitted: battles, calls, kills, crashes: workers.crashes, sightings, ...records };
  } finally {
    for (const close of closers) await close();
  }
}

/** As admins, whom no rate limit holds back. */
async function submitAll(runtime: Runtime, battles: number): Promise<void> {
  for (let first = 0; first < MEMBERS; first++) {
    const { context } = await createTestMember(runtime, "admin");
    for (let battle = first; battle < battles; battle += MEMBERS) {
      await submitBattle(context, { task: taskOf(battle), models: CONTESTANTS, judge: "lab/judge" });
    }
  }
}

/** Notes each result as it appears, so that one which is later replaced leaves a trace. */
async function watchResults(db: Database): Promise<Sighting[]> {
  const seen = new Map<string, Sighting>();
  let movedAt = Date.now();
  while (Date.now() - movedAt < STUCK_MS) {
    const look = async () => ({ open: await countOpen(db), results: await readResults(db) });
    const { open, results } = await throughOutage(look, AbortSignal.timeout(STUCK_MS));
    const before = seen.size;
    for (const result of results) seen.set(JSON.stringify(result), result);
    if (open.battles === 0 && open.charges === 0) break;
    if (seen.size > before) movedAt = Date.now();
    await sleep(LOOK_MS);
  }
  return [...seen.values()];
}
