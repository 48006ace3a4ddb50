import { expect } from "vitest";
import type { SandboxKind } from "#lib/contracts/trial.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { type Process, processes } from "#tests/support/processes.ts";
import { call, fairJudge, hang, startScriptedProvider, steps } from "#tests/support/scripted-provider.ts";

export async function expectEnded(watched: Process[]) {
  const alive = () =>
    processes().filter((now) =>
      watched.some(({ pid, command }) => pid === now.pid && command === now.command),
    );
  await expect.poll(alive, { timeout: 60_000, interval: 250 }).toEqual([]);
}

export const BATTLE = [
  "battle",
  "Do it.",
  "--judge",
  "lab/judge",
  "--model",
  "lab/a",
  "--model",
  "lab/b",
  "--json",
];

/** Starts a battle whose two entries each leave a process running, and returns once both have. */
export async function startEndlessBattle(
  kind: SandboxKind,
  variables: Record<string, string> = {},
  sandbox = {},
) {
  const sleeper = `sleep 7${process.pid}`;
  const entry = steps(call("exec", { command: `setsid ${sleeper} &` }), hang());
  const provider = await startScriptedProvider({
    a: entry,
    b: entry,
    judge: fairJudge({ quality: () => 5 }),
  });
  afterwards(provider.close);
  const { env } = await createTestRuntime({
    config: { ...provider.config(), sandbox },
    variables: { MELEE_SANDBOX: kind, ...variables },
  });
  const worker = startCli(BATTLE, { variables: env.variables });
  afterwards(() => worker.stop("SIGKILL"));
  const asked = () => [provider.requests.a?.length, provider.requests.b?.length];
  await expect.poll(asked, { timeout: 300_000, interval: 250 }).toEqual([2, 2]);
  return { worker, sleepers: () => processes().filter(({ command }) => command === `${sleeper} `) };
}
