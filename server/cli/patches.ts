import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Battle } from "#lib/contracts/battle.ts";
import { hasWork } from "#lib/display/checks.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { printable, tell } from "./output.ts";

/** For before the battle, so that a bad `--patches` costs nothing. */
export async function makePatchFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new MeleeError("bad_input", `Cannot save patches in ${folder}: ${messageOf(error)}.`);
  });
}

export async function savePatches(
  { entries }: Battle,
  folder: string,
  patchOf: (label: string) => Promise<Uint8Array | Readable>,
): Promise<void> {
  for (const { label, model } of entries.filter(hasWork)) {
    const path = join(folder, `${label}.patch`);
    await writeFile(path, await patchOf(label));
    tell(printable(`Saved the patch of ${model} as ${path}`));
  }
}
