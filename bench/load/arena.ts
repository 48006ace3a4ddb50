import { readdirSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readEnv } from "#server/env.ts";
import { openRuntime } from "#server/services/open-runtime.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { type RunningCli, startCli } from "#tests/support/cli.ts";
import { writeConfig } from "#tests/support/config.ts";
import { descendantsOf } from "#tests/support/processes.ts";
import { ROOT, testVariables } from "#tests/support/variables.ts";
import type { Server } from "./client.ts";

const WEIGHABLE = ["--expose-gc", "--import", join(import.meta.dirname, "weigh.js")];

/** `melee.yaml` for the scripted players, and what to do when this part of the benchmark is over. */
export type Bench = { config: object; defer(close: () => Promise<unknown>): void };

export type Weight = { heapMb: number; rssMb: number; descriptors: number; children: number };

export type Process = { cli: RunningCli; url: string; weigh(): Promise<Weight> };

/** A home with its own Postgres, for the built `melee` command as it ships. */
export class Arena {
  readonly runtime: Runtime;
  readonly #isKept: boolean;
  readonly #started: RunningCli[] = [];

  private constructor(runtime: Runtime, isKept: boolean) {
    this.runtime = runtime;
    this.#isKept = isKept;
  }

  /** In a folder of its own unless one is named, which then stays. */
  static async open({ config, defer }: Bench, kept?: string): Promise<Arena> {
    const home = kept ?? (await mkdtemp(join(tmpdir(), "melee-bench-")));
    await mkdir(home, { recursive: true });
    await writeConfig(home, config);
    const arena = new Arena(
      await openRuntime(readEnv(testVariables({ MELEE_HOME: home }))),
      kept !== undefined,
    );
    defer(() => arena.close());
    return arena;
  }

  async startServer(): Promise<Process & Server> {
    const server = await this.#start(["serve", "--port", "0", "--no-worker"], /running at (\S+)\n/);
    return { ...server, token: (await createTestMember(this.runtime)).token };
  }

  startWorker(...flags: string[]): Promise<Process> {
    return this.#start(["worker", "--port", "0", ...flags], /metrics are at (\S+)\n.*The worker is ready/s);
  }

  async #start(args: string[], ready: RegExp): Promise<Process> {
    const command = [process.execPath, ...WEIGHABLE, join(ROOT, "bin/melee.js")];
    const cli = startCli(args, { command, variables: { MELEE_HOME: this.runtime.env.home } });
    this.#started.push(cli);
    const [, url = ""] = await cli.waitFor(ready);
    let weighings = 0;
    return { cli, url, weigh: () => weigh(cli, ++weighings) };
  }

  async close(): Promise<void> {
    // Unlike SIGTERM, this does not wait for running trials.
    await Promise.all(this.#started.map((cli) => cli.stop("SIGINT")));
    await this.runtime.close();
    if (!this.#isKept) await rm(this.runtime.env.home, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function weigh({ child, waitFor }: RunningCli, count: number): Promise<Weight> {
  child.kill("SIGUSR2");
  const [, usage = ""] = await waitFor(new RegExp(`weighed ${count} (.+)\\n`));
  const { heapUsed, external, rss }: NodeJS.MemoryUsage = JSON.parse(usage);
  return {
    heapMb: (heapUsed + external) / 2 ** 20,
    rssMb: rss / 2 ** 20,
    descriptors: readdirSync(`/proc/${child.pid}/fd`).length,
    children: descendantsOf(child.pid).length,
  };
}
