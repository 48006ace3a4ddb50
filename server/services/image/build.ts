import type { SandboxConfig } from "#lib/contracts/config.ts";
import { messageOf } from "#lib/errors.ts";
import { type BuiltImage, buildImage } from "../../engine/sandbox/image/build.ts";
import type { BuildOptions } from "../../engine/sandbox/image/progress.ts";
import { type SavedImage, saveImage } from "../../engine/sandbox/image/save.ts";
import type { Env } from "../../env.ts";
import { readConfig } from "../../store/config.ts";
import type { Runtime } from "../runtime.ts";

function build(
  { sandbox, cache, root }: Env,
  config: SandboxConfig,
  options: BuildOptions,
): Promise<BuiltImage> {
  return buildImage({ choice: sandbox, cache, root, config }, options);
}

/** Needs no database, so it can run before Melee ever has. */
export async function buildGuestImage(env: Env, options: BuildOptions): Promise<BuiltImage> {
  return build(env, (await readConfig(env.home)).sandbox, options);
}

export async function saveGuestImage(env: Env, file: string, options: BuildOptions): Promise<SavedImage> {
  return saveImage({ cache: env.cache, config: (await readConfig(env.home)).sandbox }, file, options);
}

/** Builds the image if it is missing, behind all other work. `MELEE_IMAGE_BUILD=off` turns this off. */
export function buildGuestImageInBackground({ env, config, log }: Runtime): { stop(): Promise<void> } {
  if (env.variables.MELEE_IMAGE_BUILD === "off" || env.sandbox === "kubernetes") return { async stop() {} };
  const stopping = new AbortController();
  const ended = build(env, config.sandbox, { lowPriority: true, signal: stopping.signal }).then(
    (built) => log.info(built, "The guest image is ready."),
    (error) => stopping.signal.aborted || log.warn(`The guest image was not built. ${messageOf(error)}`),
  );
  return {
    async stop() {
      stopping.abort();
      await ended;
    },
  };
}
