import { lstat, open, readdir, readlink, stat } from "node:fs/promises";
import { join } from "node:path";
import { MeleeError } from "#lib/errors.ts";
import type { Env } from "../../env.ts";
import { CONFIG, type HomeItem, isHomePath, isMeleesOwn, staysInHome } from "./layout.ts";

/** What a filesystem or a desktop leaves in a folder that is otherwise empty. */
export const LITTER = ["lost+found", ".DS_Store"];

/** What people have put in a home, depth first. `leaveOut` hears of whatever a backup cannot hold. */
export async function* readHome(
  { home, cache }: Env,
  leaveOut: (path: string, why: string) => void,
): AsyncGenerator<HomeItem> {
  async function* walk(path: string): AsyncGenerator<HomeItem> {
    const place = join(home, path);
    if (place === cache) return;
    if (!isHomePath(path)) return leaveOut(path, "its path is too long");
    // The settings are often a link to a file that something else looks after.
    const found = await (path === CONFIG ? stat(place) : lstat(place)).catch(unlessGone);
    if (!found) return leaveOut(path, "it is gone, or its name is not UTF-8");
    const mode = found.mode & 0o777;

    if (found.isFile()) {
      yield* fileAt(place, path, mode);
    } else if (found.isDirectory()) {
      yield { kind: "folder", path, mode };
      for (const name of (await readdir(place)).sort()) yield* walk(`${path}/${name}`);
    } else if (found.isSymbolicLink()) {
      const target = await readlink(place);
      if (staysInHome(path, target)) yield { kind: "link", path, target };
      else leaveOut(path, "it is a link that is absolute or leads out of the home");
    } else {
      leaveOut(path, "it is not a file, a folder or a link");
    }
  }

  for (const name of ((await readdir(home).catch(unlessGone)) ?? []).sort()) {
    if (!isMeleesOwn(name) && !LITTER.includes(name)) yield* walk(name);
  }
}

/** A file that grows meanwhile, as a log does, is kept as long as it was. */
async function* fileAt(place: string, path: string, mode: number): AsyncGenerator<HomeItem> {
  const file = await open(place);
  try {
    const { size } = await file.stat();
    async function* content(): AsyncGenerator<Uint8Array> {
      if (size === 0) return;
      const stream = file.createReadStream({ start: 0, end: size - 1, autoClose: false });
      yield* stream;
      if (stream.bytesRead < size) throw new MeleeError("unavailable", `${place} shrank while it was read.`);
    }
    yield { kind: "file", path, mode, size, content: content() };
  } finally {
    await file.close();
  }
}

export function unlessGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}
