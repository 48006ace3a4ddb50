import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Config } from "#lib/contracts/config.ts";
import { applyRules } from "#lib/contracts/rules.ts";
import { postgresProgram, recordedMajor } from "#scripts/programs/postgres.js";
import { installCommand } from "#scripts/programs/sources.js";
import type { Env } from "../../env.ts";
import { addressOf, checkExternalDatabase } from "../../store/external-database.ts";
import { readRules } from "../../store/rules.ts";
import { OPERATOR } from "../context.ts";
import { openRuntime } from "../open-runtime.ts";
import { type Finding, failure, note, ok, problem } from "./finding.ts";
import { checkSafeguards } from "./guard.ts";
import { checkProcesses } from "./processes.ts";
import { checkProviders } from "./providers.ts";

const NAME = "Postgres";

/**
 * Opens the database for real and checks the providers and the safeguards, some of which are stored in it. With no `config`,
 * `melee.yaml` is broken, and nothing can open.
 */
export async function checkDatabase(env: Env, config: Config | undefined): Promise<Finding[]> {
  const unchecked = note("Providers", "Not checked.", "Mend what is above first.");
  try {
    const server = await findServer(env);
    if (server.status !== "ok" || !config) return [server, unchecked];
    const hasDatabase = env.databaseUrl !== undefined || recordedMajor(env.home) !== undefined;
    return [server, ...(await (hasDatabase ? arenaIn(env, config) : arenaInScratchHome(env, config)))];
  } catch (error) {
    return [
      failure(NAME, error, "Set DATABASE_URL to a Postgres in which Melee may create tables."),
      unchecked,
    ];
  }
}

async function findServer(env: Env): Promise<Finding> {
  const url = env.databaseUrl;
  if (url) return ok(NAME, `${await checkExternalDatabase(url)}, at ${addressOf(url)}`);
  const program = postgresProgram(recordedMajor(env.home));
  const found = program.find(env);
  if (!found) return problem(NAME, `${program.title} is missing.`, installCommand(program, env));
  return ok(NAME, `${found.major}, embedded, from ${found.folder}`);
}

async function arenaIn(env: Env, config: Config): Promise<Finding[]> {
  const runtime = await openRuntime(env);
  try {
    const ruled = { ...config, ...applyRules(config, await readRules(runtime.db)) };
    const context = { ...runtime, config: ruled, viewer: OPERATOR };
    return [
      ...(await checkProviders(context)),
      await checkSafeguards(context),
      ...(await checkProcesses(runtime)),
    ];
  } finally {
    await runtime.close();
  }
}

/** A check should not be what makes someone's home. */
async function arenaInScratchHome(env: Env, config: Config): Promise<Finding[]> {
  const home = await mkdtemp(join(tmpdir(), "melee-doctor-"));
  return arenaIn({ ...env, home }, config).finally(() => rm(home, { recursive: true, force: true }));
}
