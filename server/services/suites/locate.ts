import { createHash } from "node:crypto";
import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve, sep } from "node:path";
import type { Config } from "#lib/contracts/config.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Env } from "../../env.ts";

export type SuitePlace = { name: string; title: string; folder: string; holdout: boolean };

/** The suites that may be named: the starter suite, and those of `melee.yaml`. */
export function offeredSuites(env: Env, config: Config): SuitePlace[] {
  const starter = { path: join(env.root, "suites", "starter"), title: "Starter suite", holdout: false };
  return Object.entries<Config["suites"][string]>({ starter, ...config.suites }).map(
    ([name, { path, title = name, holdout }]) => {
      const folder = resolve(/* turbopackIgnore: true */ env.home, path.replace(/^~(?=\/)/, homedir()));
      return { name, title, folder, holdout };
    },
  );
}

/** For the site, where nobody may name a path. */
export async function findOfferedSuite(env: Env, config: Config, name: string): Promise<SuitePlace> {
  const offered = await withRealFolders(offeredSuites(env, config));
  const place = offered.find((suite) => suite.name === name);
  if (place) return place;
  const names = offered.map((suite) => suite.name).join(", ");
  throw new MeleeError(
    "bad_input",
    `This arena offers no suite ${JSON.stringify(name)}. It offers: ${names}.`,
  );
}

/** For a command, which takes a path or else a name. */
export async function findSuite(env: Env, config: Config, given: string): Promise<SuitePlace> {
  const offered = await withRealFolders(offeredSuites(env, config));
  const folder = await realpath(/* turbopackIgnore: true */ given).catch(() => null);
  const known = offered.find((suite) => (folder === null ? suite.name === given : suite.folder === folder));
  if (known) return known;
  if (folder === null) {
    const names = offered.map(({ name }) => name).join(", ");
    throw new MeleeError(
      "bad_input",
      `There is no folder ${given}, and no suite of that name. Named suites: ${names}.`,
    );
  }

  const holdout = offered.some((suite) => suite.holdout && overlap(suite.folder, folder));
  return { name: basename(folder), title: given, folder, holdout };
}

/** The board that a run goes on. Another folder with an offered suite's name must not get onto that suite's. */
export async function boardNameOf(
  env: Env,
  config: Config,
  { folder, root, name }: { folder: string; root: string; name: string },
): Promise<string> {
  const offered = await withRealFolders(offeredSuites(env, config));
  const known =
    offered.find((suite) => suite.folder === folder) ?? offered.find((suite) => suite.folder === root);
  if (known) return known.name;
  const plain = name.replace(/[^\p{L}\p{N}_.-]+/gu, "-").replace(/^\.*$/, "suite");
  const mark = createHash("sha256").update(root).digest("hex").slice(0, 6);
  return offered.some((suite) => suite.name === plain) ? `${plain}-${mark}` : plain;
}

/** Whether one folder is, or holds, the other. */
export function overlap(a: string, b: string): boolean {
  return `${a}${sep}`.startsWith(`${b}${sep}`) || `${b}${sep}`.startsWith(`${a}${sep}`);
}

function withRealFolders(places: readonly SuitePlace[]): Promise<SuitePlace[]> {
  const real = (folder: string): Promise<string> =>
    realpath(/* turbopackIgnore: true */ folder).catch(() => folder);
  return Promise.all(places.map(async (place) => ({ ...place, folder: await real(place.folder) })));
}
