import { configSchema } from "#lib/contracts/config.ts";
import type { Env } from "../../env.ts";
import { checkAccounts } from "./accounts.ts";
import { checkDatabase } from "./database.ts";
import { type Finding, failure, ok } from "./finding.ts";
import { checkSandboxes } from "./sandboxes.ts";
import { checkConfig, checkFolder, checkVariables } from "./settings.ts";
import { checkStorage } from "./storage.ts";

export type Examination = { ok: boolean; checks: Finding[] };

/** It takes no context, because it has to work when no runtime will open. */
export async function examine(variables: Env["variables"]): Promise<Examination> {
  const { env, findings } = checkVariables(variables);
  const { config, finding: configFile } = await checkConfig(env);
  const [home, cache, files, database, sandboxes, accounts] = await Promise.all([
    checkFolder("Home", env.home, "MELEE_HOME"),
    checkFolder("Cache", env.cache, "MELEE_CACHE"),
    config ? checkStorage(env, config).then((finding) => [finding]) : [],
    checkDatabase(env, config),
    checkSandboxes(env, config ?? configSchema.parse({})).catch((error: unknown) => [
      failure("Sandbox", error, "Set MELEE_SANDBOX to another back end."),
    ]),
    config ? checkAccounts(env, config) : [],
  ]);

  // The launcher lets no older Node get this far.
  const node = ok("Node", `${process.versions.node}, from ${process.execPath}`);
  const checks = [
    ...findings,
    node,
    home,
    cache,
    configFile,
    ...files,
    ...database,
    ...sandboxes,
    ...accounts,
  ];
  return { ok: checks.every(({ status }) => status !== "problem"), checks };
}
