import { randomBytes } from "node:crypto";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { diskFull } from "#lib/storage-fault.ts";
import { roomIn } from "../room.ts";
import { syncFolder } from "../sync-folder.ts";
import { unlessGone } from "./read-home.ts";
import type { Sink } from "./tar.ts";

/** Gives `write` a private file beside `path`, which takes that name only once it is whole and on the disk. */
export async function writeWhole<Result>(
  { path, replace, home }: { path: string; replace?: boolean; home: string },
  write: (sink: Sink) => Promise<Result>,
): Promise<Result> {
  const { target, room } = await checkTarget(path, home, replace);
  const draft = `${target}.${randomBytes(4).toString("hex")}.partial`;
  const file = await open(draft, "wx", 0o600).catch(unwritable(path));
  try {
    let bytes = 0;
    const result = await write(async (chunks) => {
      for await (const chunk of chunks) {
        bytes += chunk.length;
        if (bytes > room) throw diskFull();
        await file.appendFile(chunk);
      }
    });
    await file.sync();
    await rename(draft, target);
    await syncFolder(dirname(target));
    return result;
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

async function checkTarget(
  path: string,
  home: string,
  replace = false,
): Promise<{ target: string; room: number }> {
  const existing = await stat(path).catch(unlessGone).catch(unwritable(path));
  if (path === "" || path.endsWith(sep) || existing?.isFile() === false) {
    throw new MeleeError(
      "bad_input",
      `${JSON.stringify(path)} is not a file. Name one, such as arena.tar.gz.`,
    );
  }
  if (existing && !replace) {
    throw new MeleeError("conflict", `${path} exists already. Give another name, or --replace.`);
  }
  const folder = await realpath(dirname(path)).catch(unwritable(path));
  const realHome = await realpath(home).catch(unlessGone);
  if (realHome && `${folder}${sep}`.startsWith(`${realHome}${sep}`)) {
    const why = "where the next backup would take it in, and where it would be lost with the arena";
    throw new MeleeError("bad_input", `${path} is inside the home, ${why}. Put it somewhere else.`);
  }
  // A backup must not take from a running arena the last of its disk.
  const sharesDisk = realHome && (await stat(realHome)).dev === (await stat(folder)).dev;
  return {
    target: join(folder, basename(path)),
    room: sharesDisk ? await roomIn(folder) : Number.POSITIVE_INFINITY,
  };
}

function unwritable(path: string): (error: unknown) => never {
  return (cause) => {
    throw new MeleeError("bad_input", `${path} cannot be written (${messageOf(cause)}).`, { cause });
  };
}
