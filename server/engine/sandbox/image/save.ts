import { constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { tagFor } from "../docker/client.ts";
import type { SandboxOptions } from "../kinds.ts";
import { isAccessible } from "../programs.ts";
import { writeImageArchive } from "./archive.ts";
import { buildLocalImage, requireImage } from "./local.ts";
import type { BuildOptions } from "./progress.ts";
import { recipeFor } from "./recipe.ts";

export type SavedImage = { image: string; tag: string; file: string };

/** Writes the guest image to a file that a registry can be given. It builds the image first if need be. */
export async function saveImage(
  { cache, config }: Pick<SandboxOptions, "cache" | "config">,
  path: string,
  options: BuildOptions = {},
): Promise<SavedImage> {
  const file = resolve(/* turbopackIgnore: true */ path);
  if (!isAccessible(`${dirname(file)}/.`, constants.W_OK)) {
    throw new MeleeError("bad_input", `${dirname(file)} is not a folder that this user can write in.`);
  }
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    throw new MeleeError("bad_input", `${file} is not a regular file. Name one, such as guest.tar.`);
  }

  const recipe = recipeFor(config.packages);
  await buildLocalImage(cache, recipe, options);
  options.onProgress?.({ fraction: 0.96, step: "Writing the file" });
  const tag = tagFor(recipe.version);
  const { root } = requireImage(cache, recipe.version);
  await writeImageArchive({ root, tag, command: ["bash"] }, file).catch((cause: unknown) => {
    throw new MeleeError("unavailable", `${file} could not be written: ${messageOf(cause)}`, { cause });
  });
  return { image: recipe.version, tag, file };
}
