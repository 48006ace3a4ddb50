import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { runQuietly } from "./child.js";
import { isCheckout } from "./machine.js";
import { unavailable } from "./report.js";
import { buildIfChanged } from "./step.js";

/** @type {import("./step.js").Product} */
const SITE = {
  doing: "Building the site",
  sources: [
    "app",
    "public",
    "server",
    "db",
    "lib",
    "instrumentation-client.ts",
    "next.config.js",
    "postcss.config.js",
    "package-lock.json",
  ],
  output: ".next/BUILD_ID",
  stamp: ".next/sources.sha256",
  async build(root) {
    await runQuietly([process.execPath, "node_modules/next/dist/bin/next", "build"], {
      cwd: root,
      variables: { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1", DATABASE_URL: undefined },
    });
    const links = join(root, ".next", "node_modules");
    if (!existsSync(links)) return;
    throw unavailable(
      `The site reaches ${readdirSync(links).join(", ")} through links, which \`npm pack\` drops. ` +
        "Add each package to transpilePackages in next.config.js.",
    );
  },
};

/** @param {import("./machine.js").Machine} machine */
export async function buildSite(machine) {
  if (isCheckout(machine)) await buildIfChanged(SITE, machine.root);
}
