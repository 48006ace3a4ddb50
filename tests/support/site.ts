import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CliOptions, type CliResult, type RunningCli, runCli, startCli } from "./cli.ts";
import { type TestConfig, writeConfig } from "./config.ts";
import type { Variables } from "./variables.ts";

type SiteOptions = CliOptions & { config?: TestConfig; args?: readonly string[] };

export type TestSite = {
  /** Such as `http://127.0.0.1:41234`. */
  url: string;
  home: string;
  /** The one-time link that makes the first admin. */
  adminLink: string;
  /** With these, `readEnv` or another command reaches the same arena. */
  variables: Variables;
  server: RunningCli;
  /** Runs another `melee` command on the same home. */
  run(args: readonly string[]): Promise<CliResult>;
  /** Stops the server and removes its home. */
  stop(): Promise<void>;
};

/**
 * A real `melee serve` on a free port, with a home, a database and a worker of its own. It serves the
 * production build; with `TEST_DEV=1` it serves the sources, one site at a time.
 */
export async function startSite({ config, args = [], ...options }: SiteOptions = {}): Promise<TestSite> {
  const home = await mkdtemp(join(tmpdir(), "melee-site-"));
  await writeConfig(home, config);
  const variables = { MELEE_HOME: home, ...options.variables };
  const mode = process.env.TEST_DEV ? ["--dev"] : [];
  const server = startCli(["serve", "--port", "0", ...mode, ...args], { ...options, variables });
  const [, url = ""] = await server.waitFor(/running at (\S+)\n/);
  return {
    url,
    home,
    adminLink: /admin, open (\S+)/.exec(server.output())?.[1] ?? "",
    variables,
    server,
    run: (command) => runCli(command, { ...options, variables }),
    async stop() {
      // A SIGTERM would wait for the trials that a test has left hanging.
      await server.stop("SIGINT");
      await rm(home, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
