import { posix } from "node:path";
import { MeleeError, messageOf } from "#lib/errors.ts";
import type { BackendSettings, BackendType, Obstacle } from "../backend.ts";
import { sandboxOn } from "../guest-sandbox.ts";
import { findImage } from "../image/local.ts";
import { recipeFor } from "../image/recipe.ts";
import { remember } from "../remember.ts";
import type { SandboxBackend } from "../sandbox.ts";
import { connectDocker, hasImage, tagFor } from "./client.ts";
import { containerOptions, removeAbandoned, startContainer } from "./container.ts";
import { buildInDocker, importIntoDocker } from "./image.ts";
import { imageWith } from "./program.ts";

const START_SECONDS = 120;
const ANSWER_MS = 10_000;

type Engine = { OSType: string; Runtimes?: object; DefaultRuntime?: string; BuildahVersion?: string };

/** The guard on open sign-up takes `sandbox.runtime` for what containers run under, so that must be so. */
function runtimeObstacle(
  runtime: string,
  { Runtimes = {}, DefaultRuntime = "", BuildahVersion }: Engine,
): Obstacle | undefined {
  // Podman lists runtimes that are not installed, and takes a container's `Runtime` without acting on it.
  if (BuildahVersion && [DefaultRuntime, posix.basename(DefaultRuntime)].includes(runtime)) return undefined;
  if (!(runtime in Runtimes)) {
    return {
      problem: `Docker has no runtime named "${runtime}".`,
      fix: "Install it, or remove sandbox.runtime from melee.yaml.",
    };
  }
  if (!BuildahVersion) return undefined;
  return {
    problem: `Podman would run each container under ${DefaultRuntime}, whatever sandbox.runtime says.`,
    fix: `Set runtime = "${runtime}" under [engine] in its containers.conf, and restart its service.`,
  };
}

async function check({ config: { runtime } }: BackendSettings): Promise<Obstacle | undefined> {
  try {
    const info: Engine = await (await connectDocker({ timeout: ANSWER_MS })).info();
    if (info.OSType !== "linux") {
      return { problem: "Docker is set to run Windows containers.", fix: "Switch it to Linux containers." };
    }
    return runtime ? runtimeObstacle(runtime, info) : undefined;
  } catch (error) {
    return {
      problem: `Docker does not answer: ${messageOf(error)}.`,
      fix: "Start Docker Desktop, Docker Engine or Podman's service, or set DOCKER_HOST.",
    };
  }
}

async function open({ config, agentSource }: BackendSettings, image: string): Promise<SandboxBackend> {
  const docker = await connectDocker();
  if (!(await hasImage(docker, image))) {
    throw new MeleeError("unavailable", `Docker has no image ${tagFor(image)}. Run: melee image build`);
  }
  await removeAbandoned(docker);
  const options = containerOptions(tagFor(image), agentSource(), config, await docker.info());
  const layered = new Map<string, Promise<string>>();
  return {
    kind: "docker",
    image,
    async start({ onProxyConnection, program, signal } = {}) {
      const Image = program
        ? await remember(layered, program.version, () => imageWith(docker, image, program))
        : options.Image;
      const container = await startContainer(docker, { ...options, Image }, signal);
      return sandboxOn(container, START_SECONDS, { onProxyConnection, signal });
    },
    async close() {},
  };
}

export const dockerBackend: BackendType = {
  words: "a container",
  check,
  async currentImage({ config }) {
    const { version } = recipeFor(config.packages);
    return (await hasImage(await connectDocker(), version)) ? version : undefined;
  },
  async build({ cache, config }, options) {
    const recipe = recipeFor(config.packages);
    const docker = await connectDocker();
    if (await hasImage(docker, recipe.version)) return;
    const local = findImage(cache, recipe.version);
    if (local) await importIntoDocker(docker, local, tagFor(recipe.version), options);
    else await buildInDocker(docker, recipe, options);
  },
  open,
};
