import { type RunningCli, startCli } from "#tests/support/cli.ts";
import type { Variables } from "#tests/support/variables.ts";
import { KEY_VARIABLE } from "./provider.ts";

const TRIALS_AT_ONCE = 5;

/** Real `melee worker` processes, each known by the key that it gives the provider. */
export class Workers {
  /** The output of those that ended by themselves once they were ready. */
  readonly crashes: string[] = [];
  readonly #running = new Map<string, RunningCli>();
  readonly #variables: Variables;
  #started = 0;

  constructor(variables: Variables) {
    this.#variables = variables;
  }

  has(name: string): boolean {
    return this.#running.has(name);
  }

  /** Resolves once one more is ready. One that meets a dying database as it starts is started again, as by a supervisor. */
  async start(triesLeft = 3): Promise<void> {
    const name = `worker-${++this.#started}`;
    const variables = { ...this.#variables, [KEY_VARIABLE]: name };
    const worker = startCli(["worker", "--concurrency", String(TRIALS_AT_ONCE)], { variables });
    this.#running.set(name, worker);
    try {
      await worker.waitFor(/The worker is ready/);
    } catch (error) {
      if (!this.#running.delete(name)) return;
      if (triesLeft === 1) throw error;
      return this.start(triesLeft - 1);
    }
    void worker.ended.then(({ stderr }) => this.#running.delete(name) && this.crashes.push(stderr));
  }

  async stop(name: string, signal: NodeJS.Signals): Promise<void> {
    const worker = this.#running.get(name);
    this.#running.delete(name);
    await worker?.stop(signal);
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((name) => this.stop(name, "SIGINT")));
  }
}
