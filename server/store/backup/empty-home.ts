import { existsSync } from "node:fs";
import { chmod, mkdir, readdir, rm, rmdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { CONFIG, type HomeItem, RESTORING } from "./layout.ts";
import { LITTER, unlessGone } from "./read-home.ts";

export type ClaimedHome = {
  /** Opens the home to other commands. */
  finish(): Promise<void>;
  /** Leaves the home as it was found. */
  undo(): Promise<void>;
};

/** An arena that started on half of a restore would take it for the whole. */
export function refuseIfRestoring(home: string): void {
  if (!existsSync(join(/* turbopackIgnore: true */ home, RESTORING))) return;
  throw new MeleeError(
    "conflict",
    `A restore into ${home} is under way. If it was killed, empty that folder and restore again.`,
  );
}

/** Gives the names in the home. It may hold the new arena's settings and secret, the cache, and the archive. */
export async function requireEmptyHome(home: string, allowed: readonly string[]): Promise<string[]> {
  refuseIfRestoring(home);
  const names = (await readdir(home).catch(unlessGone).catch(unusable(home))) ?? [];
  const expected = [
    ...[CONFIG, "secret", ...LITTER].map((name) => join(home, name)),
    ...allowed.map((path) => resolve(path)),
  ];
  const found = names.find((name) => !expected.includes(join(home, name)));
  if (found === undefined) return names;
  const advice = "Set MELEE_HOME to a new folder, or move this one aside.";
  throw new MeleeError("conflict", `${home} is not empty: it holds ${JSON.stringify(found)}. ${advice}`);
}

/** Takes an empty home for one restore. No other command opens it meanwhile. */
export async function claimHome(home: string, allowed: readonly string[]): Promise<ClaimedHome> {
  const before = await requireEmptyHome(home, allowed);
  const made = await mkdir(home, { recursive: true, mode: 0o700 }).catch(unusable(home));
  const mark = join(home, RESTORING);
  await writeFile(mark, "", { flag: "wx", flush: true }).catch((error: unknown) => {
    refuseIfRestoring(home);
    unusable(home)(error);
  });
  return {
    finish: () => rm(mark),
    async undo() {
      for (const name of await readdir(home)) {
        if (name === RESTORING || before.includes(name)) continue;
        await rm(join(home, name), { recursive: true, force: true, maxRetries: 5 });
      }
      await rm(mark);
      for (let folder = home; made && folder.startsWith(made); folder = dirname(folder)) await rmdir(folder);
    },
  };
}

/** Replaces nothing and follows no link. Whatever the archive says, only the owner may write to what is made. */
export async function writeToHome(home: string, item: HomeItem): Promise<void> {
  const place = join(home, item.path);
  if (item.kind === "link") return symlink(item.target, place);
  if (item.kind === "folder") await mkdir(place);
  else await writeFile(place, item.content, { flag: "wx", mode: 0o600, flush: true });
  await chmod(place, (item.mode & 0o755) | (item.kind === "folder" ? 0o700 : 0o400));
}

function unusable(home: string): (error: unknown) => never {
  return (cause) => {
    const advice = "Set MELEE_HOME to a folder that you can write to.";
    throw new MeleeError("bad_input", `${home} cannot hold Melee's data (${messageOf(cause)}). ${advice}`, {
      cause,
    });
  };
}
