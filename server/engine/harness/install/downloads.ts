import { execFile } from "node:child_process";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { MeleeError } from "#lib/errors.ts";
import { findProgram } from "../../sandbox/programs.ts";
import type { Processor } from "../adapters/adapter.ts";

/** The guest image's Python, which a wheel must be built for. */
const GUEST_PYTHON = "3.13";

const MOST_MINUTES = 30;
const WHEEL_PLATFORMS = ["manylinux2014", "manylinux_2_28", "manylinux_2_34"];
const MACHINES = {
  x64: { wheel: "x86_64", conda: "linux-64" },
  arm64: { wheel: "aarch64", conda: "linux-aarch64" },
};

/** A download is for Linux, whatever the host is. Nothing that is downloaded is run here. */
export type Destination = { folder: string; processor: Processor };

function run(program: string, args: string[], { folder }: Destination): Promise<void> {
  const path = findProgram(program);
  if (!path) throw new MeleeError("unavailable", `It needs ${program}, which is not on the PATH.`);
  return new Promise((resolve, reject) => {
    const options = { cwd: folder, timeout: MOST_MINUTES * 60_000, maxBuffer: 64 * 2 ** 20 };
    execFile(/* turbopackIgnore: true */ path, args, options, (error, _output, errors) => {
      if (!error) return resolve();
      const lastLines = errors.trim().split("\n").slice(-8).join("\n");
      reject(new MeleeError("unavailable", `${program} failed:\n${lastLines || error.message}`));
    });
  });
}

export function downloadFromNpm(spec: string, to: Destination): Promise<void> {
  // --force takes a package that is for another system than the host's.
  const platform = ["--os=linux", `--cpu=${to.processor}`, "--libc=glibc", "--force"];
  const quiet = ["--no-audit", "--no-fund", "--loglevel=error"];
  return run(
    "npm",
    ["install", "--prefix", to.folder, "--ignore-scripts", "--allow-git=none", ...platform, ...quiet, spec],
    to,
  );
}

/** Only wheels, since installing from source runs the package's own code. */
export function downloadFromPyPi(spec: string, to: Destination): Promise<void> {
  const platforms = WHEEL_PLATFORMS.map((name) => `--platform=${name}_${MACHINES[to.processor].wheel}`);
  const wheels = ["--only-binary=:all:", `--python-version=${GUEST_PYTHON}`, ...platforms];
  const target = ["--no-compile", "--no-warn-conflicts", "--target", join(to.folder, "python")];
  return run("python3", ["-m", "pip", "install", "--quiet", ...wheels, ...target, spec], to);
}

/** From conda-forge where micromamba is there to ask, and else from npm's copy of the official build. */
export async function downloadNode(version: string, to: Destination): Promise<void> {
  const folder = join(to.folder, "node");
  if (findProgram("micromamba")) {
    const source = [
      "--override-channels",
      "--channel",
      "conda-forge",
      "--platform",
      MACHINES[to.processor].conda,
    ];
    const create = ["create", "--yes", "--quiet", "--always-copy", "--prefix", folder];
    return run("micromamba", [...create, ...source, `nodejs=${version}`], to);
  }
  const name = `node-linux-${to.processor}`;
  await downloadFromNpm(`${name}@${version}`, to);
  await rename(join(to.folder, "node_modules", name), folder);
}

/** A sandbox may run as another user, whatever the operator's umask. */
export function openToAll(to: Destination): Promise<void> {
  return run("chmod", ["-R", "a+rX", to.folder], to);
}
