import { readFileSync } from "node:fs";
import { messageOf } from "#lib/errors.ts";
import type { BackendSettings, BackendType, Obstacle } from "../backend.ts";
import { sandboxOn } from "../guest-sandbox.ts";
import { buildLocalImage, findImage, requireImage } from "../image/local.ts";
import { recipeFor } from "../image/recipe.ts";
import { guestLaunch } from "../launch.ts";
import { findProgram } from "../programs.ts";
import {
  HOST_IMAGE,
  PROGRAM_FOLDER,
  type Sandbox,
  type SandboxBackend,
  type StartOptions,
} from "../sandbox.ts";
import { startBubblewrap } from "./bubblewrap.ts";
import { blamingTheHost } from "./host-memory.ts";
import { withQuickStart } from "./quick-start.ts";
import { hostSystem, imageSystem, type System } from "./system.ts";

const START_SECONDS = 60;
const INSTALL = "Install bubblewrap 0.8 or later: sudo apt install bubblewrap (or dnf, or pacman -S).";

type Start = (system: System, options?: StartOptions) => Promise<Sandbox>;

function starter({ config, agentSource }: BackendSettings, bwrap: string): Start {
  const launch = guestLaunch(agentSource(), { memoryMb: config.memoryMb, processes: config.processes });
  return async (system, options = {}) => {
    const added = options.program ? [{ from: options.program.folder, at: PROGRAM_FOLDER }] : [];
    const shown = [...system.shown, ...added];
    const machine = startBubblewrap({ program: bwrap, system: { ...system, shown }, config, launch });
    return blamingTheHost(await sandboxOn(machine, START_SECONDS, options));
  };
}

async function open(settings: BackendSettings, image: string): Promise<SandboxBackend> {
  const start = starter(settings, findProgram("bwrap") ?? "bwrap");
  const plain = image === HOST_IMAGE ? hostSystem() : imageSystem(requireImage(settings.cache, image).root);
  const system = await withQuickStart(settings.cache, image, plain, start);
  return { kind: "namespace", image, start: (options) => start(system, options), async close() {} };
}

function kernelSetting(name: string): string | undefined {
  try {
    return readFileSync(`/proc/sys/${name.replace(".", "/")}`, "utf8").trim();
  } catch {
    return undefined;
  }
}

/** Works out from the kernel's settings why bubblewrap failed. */
export function explainFailure(failure: string, program: string, setting = kernelSetting): Obstacle {
  if (failure.includes("Unknown option")) {
    const fix =
      "Get 0.8 or later: with micromamba on the PATH, Melee does that itself. Or set MELEE_SANDBOX=docker.";
    return { problem: "This bubblewrap is too old.", fix };
  }
  if (setting("kernel.apparmor_restrict_unprivileged_userns") === "1") {
    const profile = `abi <abi/4.0>, profile melee-bwrap ${program} flags=(unconfined) { userns, }`;
    return {
      problem: "AppArmor keeps bubblewrap from making user namespaces, as it does from Ubuntu 24.04 on.",
      fix: `Allow it: echo '${profile}' | sudo tee /etc/apparmor.d/melee-bwrap && sudo apparmor_parser -r /etc/apparmor.d/melee-bwrap`,
    };
  }
  const switches = { "kernel.unprivileged_userns_clone": 1, "user.max_user_namespaces": 15000 };
  const off = Object.entries(switches).find(([name]) => setting(name) === "0");
  if (off) {
    return {
      problem: "User namespaces are turned off.",
      fix: `Turn them on: sudo sysctl -w ${off.join("=")}`,
    };
  }
  return {
    problem: `bubblewrap could not start a sandbox. ${failure}`,
    fix: "In a container, allow user namespaces: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined",
  };
}

async function check(settings: BackendSettings): Promise<Obstacle | undefined> {
  if (process.platform !== "linux") return { problem: "It needs Linux.", fix: "Set MELEE_SANDBOX=docker." };
  const program = findProgram("bwrap");
  if (!program) return { problem: "bubblewrap is not installed.", fix: INSTALL };
  try {
    await (await starter(settings, program)(hostSystem())).close();
    return undefined;
  } catch (error) {
    return explainFailure(messageOf(error), program);
  }
}

export const namespaceBackend: BackendType = {
  words: "shared kernel, not a VM",
  check,
  async currentImage({ cache, config }) {
    const { version } = recipeFor(config.packages);
    return findImage(cache, version) ? version : HOST_IMAGE;
  },
  build: ({ cache, config }, options) => buildLocalImage(cache, recipeFor(config.packages), options),
  open,
};
