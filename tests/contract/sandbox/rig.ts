import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configSchema } from "#lib/contracts/config.ts";
import type { SandboxKind } from "#lib/contracts/trial.ts";
import { openSandboxes } from "#server/engine/sandbox/open.ts";
import type { ExecOptions, Sandbox, StartOptions } from "#server/engine/sandbox/sandbox.ts";
import { localBlobStore } from "#server/store/blobs.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { ROOT } from "#tests/support/variables.ts";

/** Small enough to reach quickly. */
export const TIGHT = { memoryMb: 384, processes: 48, diskMb: 32, cpus: 1 };

export function sandboxOptions(choice: SandboxKind | "auto", cache: string, sandbox: object = {}) {
  return { choice, cache, root: ROOT, config: configSchema.parse({ sandbox }).sandbox };
}

export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), "melee-sandbox-"));
  afterwards(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A sandbox with short ways to run a command and read what it printed. */
export function withShell(sandbox: Sandbox) {
  async function run(command: string, options: Partial<ExecOptions> = {}) {
    const result = await sandbox.exec(command, { timeoutSeconds: 240, ...options });
    return { ...result, text: Buffer.concat([result.output.head, result.output.tail]).toString() };
  }
  /** The output of a command that must succeed. */
  async function sh(command: string) {
    const { exitCode, text } = await run(command);
    if (exitCode !== 0) throw new Error(`"${command}" ended with ${exitCode}: ${text}`);
    return text.trim();
  }
  return { ...sandbox, run, sh };
}

/** What the checks work with. Each sandbox is fresh, and is closed when its check ends. */
export function createRig(kind: SandboxKind, cache: string, settings: object = {}) {
  const roomy = openSandboxes(sandboxOptions(kind, cache, { ...settings, warmVms: 1 }));
  const tight = openSandboxes(sandboxOptions(kind, cache, { ...settings, ...TIGHT, warmVms: 0 }));
  afterwards(() => Promise.all([roomy.close(), tight.close()]));

  const starter = (sandboxes: typeof roomy) => async (options?: StartOptions) => {
    const sandbox = await (await sandboxes.backend()).start(options);
    afterwards(() => sandbox.close());
    return withShell(sandbox);
  };
  return {
    kind,
    start: starter(roomy),
    startTight: starter(tight),
    blobs: async () => localBlobStore(await scratchFolder()),
  };
}

export type Rig = ReturnType<typeof createRig>;
