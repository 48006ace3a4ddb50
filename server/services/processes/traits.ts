import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Config, configSchema } from "#lib/contracts/config.ts";
import { BACKENDS, chooseKind, settingsFor } from "../../engine/sandbox/kinds.ts";
import { deriveKey } from "../../store/secret.ts";
import type { Runtime } from "../runtime.ts";

/** What processes of one arena must have in common, by name. One that lacks a trait differs from nobody in it. */
export type Traits = Record<string, string>;

export const SETTING = "melee.yaml:";

/** What says how one machine runs may differ between machines. */
const OWN_SETTINGS: readonly (keyof Config)[] = ["worker"];

/** None of it gives a secret or a setting away. */
export async function readTraits({ env, config, rules, secret }: Runtime): Promise<Traits> {
  const { version } = JSON.parse(await readFile(join(env.root, "package.json"), "utf8"));
  const inFile: Config = { ...config, ...rules.inFile };
  const settings = configSchema
    .keyof()
    .options.filter((name) => !OWN_SETTINGS.includes(name))
    .map((name) => [`${SETTING}${name}`, hashOf(inFile[name])]);
  return {
    version,
    secret: deriveKey(secret, "comparing processes").toString("hex", 0, 8),
    ...Object.fromEntries(settings),
  };
}

/** The back end and the image that this process would give a new battle. */
export async function readSandboxTrait({ env, config }: Runtime): Promise<string> {
  const settings = settingsFor({
    choice: env.sandbox,
    cache: env.cache,
    root: env.root,
    config: config.sandbox,
  });
  const kind = await chooseKind(env.sandbox, settings);
  return `${kind} with the image ${(await BACKENDS[kind]?.currentImage(settings)) ?? "missing"}`;
}

/** The order in which a file lists its fields makes no difference. */
function hashOf(value: unknown): string {
  const sorted = (_name: string, part: unknown): unknown =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part;
  return createHash("sha256")
    .update(JSON.stringify(value ?? null, sorted))
    .digest("hex")
    .slice(0, 16);
}
