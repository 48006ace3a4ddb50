import type { BackendType } from "../../engine/sandbox/backend.ts";
import { BACKENDS } from "../../engine/sandbox/kinds.ts";
import { type BackendReport, reportSandboxes } from "../../engine/sandbox/report.ts";
import { type Context, requireAdmin } from "../context.ts";

/** The site has no right to reach the cluster, and no library for it, so it reads only the settings. */
const kubernetes: BackendType = {
  ...BACKENDS.kubernetes,
  words: "a pod. Only workers reach the cluster: run melee doctor on one to check it.",
  check: async () => undefined,
};

/** Each sandbox's state on the machine that serves the site. */
export function readSandboxState(context: Context): Promise<BackendReport[]> {
  requireAdmin(context);
  const { env, config } = context;
  const options = { choice: env.sandbox, cache: env.cache, root: env.root, config: config.sandbox };
  return reportSandboxes(options, { ...BACKENDS, kubernetes });
}
