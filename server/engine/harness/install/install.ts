import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type BuiltInHarness, harnessTitle } from "#lib/contracts/harness.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { isAbandoned, OWNER } from "../../sandbox/owner.ts";
import { remember } from "../../sandbox/remember.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import type { Packaging, Processor } from "../adapters/adapter.ts";
import { ADAPTERS } from "../adapters/table.ts";
import { type Destination, downloadFromNpm, downloadFromPyPi, downloadNode, openToAll } from "./downloads.ts";

const PROCESSOR: Processor = process.arch === "arm64" ? "arm64" : "x64";

const installing = new Map<string, Promise<void>>();

export function packagingOf(name: BuiltInHarness): Packaging {
  const { packaging, version } = ADAPTERS[name];
  return packaging(version, PROCESSOR);
}

/** Where a harness is, or would be. The name covers all that goes in, so nothing is ever updated in place. */
function programOf(name: BuiltInHarness, cache: string): Program {
  const hash = createHash("sha256")
    .update(JSON.stringify(packagingOf(name)))
    .digest("hex");
  const version = `${name}-${ADAPTERS[name].version}-${hash.slice(0, 8)}`;
  return { folder: join(cache, "harnesses", version), version };
}

export function isInstalled(name: BuiltInHarness, cache: string): boolean {
  return existsSync(programOf(name, cache).folder);
}

/** Downloads a harness unless the cache has it. Trials that ask at once share one download. */
export async function installHarness(name: BuiltInHarness, cache: string): Promise<Program> {
  const program = programOf(name, cache);
  if (existsSync(program.folder)) return program;
  try {
    await remember(installing, program.folder, () => install(packagingOf(name), program.folder));
  } catch (cause) {
    throw new MeleeError("unavailable", `${harnessTitle(name)} could not be installed. ${messageOf(cause)}`, {
      cause,
    });
  } finally {
    installing.delete(program.folder);
  }
  return program;
}

/** The folder appears whole, by a rename, or not at all. Of two processes that race, the second keeps the first's. */
async function install(packaging: Packaging, folder: string): Promise<void> {
  const drafts = join(dirname(folder), "drafts");
  const discard = (draft: string): Promise<void> => rm(join(drafts, draft), { recursive: true, force: true });
  await mkdir(drafts, { recursive: true });
  await Promise.allSettled((await readdir(drafts)).filter(isAbandoned).map(discard));
  const draft = await mkdtemp(join(drafts, `${OWNER}-`));
  try {
    await fill(packaging, { folder: draft, processor: PROCESSOR });
    await rename(draft, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    await discard(basename(draft));
  }
}

async function fill({ npm, pip, node, without = [], command }: Packaging, to: Destination): Promise<void> {
  if (npm) await downloadFromNpm(npm, to);
  if (pip) await downloadFromPyPi(pip, to);
  if (node) await downloadNode(node, to);
  for (const path of without) await rm(join(to.folder, path));
  await mkdir(join(to.folder, "bin"));
  await writeFile(join(to.folder, "bin", command.name), `#!/bin/sh\nexec ${command.runs} "$@"\n`, {
    mode: 0o755,
  });
  await openToAll(to);
}
