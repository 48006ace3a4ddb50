import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { parseInput } from "#lib/contracts/parse.ts";

const variablesSchema = z.object({
  MELEE_HOME: z.string().optional(),
  MELEE_CACHE: z.string().optional(),
  MELEE_SANDBOX: z.enum(["auto", "vm", "namespace", "docker", "kubernetes"]).default("auto"),
  MELEE_SECRET: z.string().min(32, "expected at least 32 characters").optional(),
  MELEE_URL: z.url({ protocol: /^https?$/ }).optional(),
  MELEE_LOG: z.enum(["debug", "info", "warn", "error", "silent"]).default("warn"),
  MELEE_METRICS_TOKEN: z.string().trim().min(16, "expected at least 16 characters").optional(),
  MELEE_ROOT: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "expected an address such as postgres://user:password@host/melee")
    .optional(),
});

export type Env = {
  home: string;
  cache: string;
  /** The package's own folder. The `melee` command sets it, since a bundle cannot tell where it came from. */
  root: string;
  sandbox: z.infer<typeof variablesSchema>["MELEE_SANDBOX"];
  secret: string | undefined;
  /** The address that people reach the site at, where that is not the one it listens on. */
  siteUrl: string | undefined;
  logLevel: z.infer<typeof variablesSchema>["MELEE_LOG"];
  /** Opens `/metrics`, and nothing else. */
  metricsToken: string | undefined;
  databaseUrl: string | undefined;
  /** Every variable, for those that `melee.yaml` names, such as a provider's key. */
  variables: Readonly<Record<string, string | undefined>>;
};

/** An empty variable counts as unset. */
export function readEnv(variables: Env["variables"] = process.env): Env {
  const set = Object.fromEntries(Object.entries(variables).filter(([, value]) => value));
  const parsed = parseInput(variablesSchema, set);
  return {
    home: resolve(/* turbopackIgnore: true */ parsed.MELEE_HOME ?? join(homedir(), ".melee")),
    cache: resolve(/* turbopackIgnore: true */ parsed.MELEE_CACHE ?? join(homedir(), ".cache", "melee")),
    root: parsed.MELEE_ROOT ?? process.cwd(),
    sandbox: parsed.MELEE_SANDBOX,
    secret: parsed.MELEE_SECRET,
    siteUrl: parsed.MELEE_URL,
    logLevel: parsed.MELEE_LOG,
    metricsToken: parsed.MELEE_METRICS_TOKEN,
    databaseUrl: parsed.DATABASE_URL,
    variables: set,
  };
}
