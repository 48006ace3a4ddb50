import type { Config } from "#lib/contracts/config.ts";
import type { ScenarioSelection } from "#lib/contracts/scenario.ts";
import type { BlobStore } from "../../engine/blobs.ts";
import { memoryBlobs } from "../../engine/memory-blobs.ts";
import { loadSuite, type Suite } from "../../engine/scenario/load.ts";
import type { Env } from "../../env.ts";
import { readConfig } from "../../store/config.ts";
import { findSuite } from "../suites/locate.ts";

export type SuiteRequest = { path: string; selection: ScenarioSelection };

/** Loads a suite, by its path or its name, with no database and without leaving anything in the home. */
export async function openSuite(
  env: Env,
  { path, selection }: SuiteRequest,
): Promise<{ suite: Suite; blobs: BlobStore; config: Config }> {
  const config = await readConfig(env.home);
  const blobs = memoryBlobs();
  const { folder } = await findSuite(env, config, path);
  return { suite: await loadSuite(folder, blobs, selection), blobs, config };
}
