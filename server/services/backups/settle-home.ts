import { existsSync } from "node:fs";
import { readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseDocument } from "yaml";
import type { BackupHeader } from "#lib/contracts/backup.ts";
import { MeleeError } from "#lib/errors.ts";
import { decodeText } from "#lib/formats/text.ts";
import type { Env } from "../../env.ts";
import { findSecret, markOf } from "../../store/backup/arena-secret.ts";
import { writeToHome } from "../../store/backup/empty-home.ts";
import { CONFIG, type Content } from "../../store/backup/layout.ts";
import { readConfig } from "../../store/config.ts";

// The two things that a home may have before a restore: its settings and its secret.

/** Where the backup's `melee.yaml` waits until it is known whether it can be the home's. */
export function asideName({ createdAt }: BackupHeader): string {
  return `melee.backup-${createdAt.replace(/\D/g, "").slice(0, 14)}.yaml`;
}

/** The home's own settings win. The backup's never name a bucket: two arenas in one would remove each other's files. */
export async function settleConfig(home: string, header: BackupHeader): Promise<string[]> {
  const [own, aside] = [join(home, CONFIG), join(home, asideName(header))];
  if (!existsSync(aside)) return [];
  if (existsSync(own)) {
    const isSame =
      (await stat(own)).size === (await stat(aside)).size &&
      (await readFile(own)).equals(await readFile(aside));
    if (!isSame) return [`The home's own ${CONFIG} stays. The backup's is ${aside}.`];
    await rm(aside);
    return [];
  }

  await rename(aside, own);
  if (!(await readConfig(home)).storage) return [];
  await rename(own, aside);
  const file = new Blob([await readFile(aside)]);
  const document = parseDocument((await Array.fromAsync(decodeText(() => file.stream()))).join(""));
  document.delete("storage");
  await writeFile(own, String(document), { mode: 0o600, flush: true });
  if ((await readConfig(home)).storage) {
    throw new MeleeError(
      "bad_input",
      `The backup's ${CONFIG} names a bucket. Put a ${CONFIG} in the home first.`,
    );
  }
  return [
    `The files are now in the home, so ${CONFIG} has lost its \`storage\`. The backup's own is ${aside}.`,
  ];
}

export async function restoreSecret(env: Env, header: BackupHeader, secret: Content): Promise<void> {
  const found = await findSecret(env.home);
  if (markOf(env.secret) === header.secretMark || markOf(found) === header.secretMark) return;
  if (found) {
    const advice = "Move it aside, since the backup's stored keys need the backup's own.";
    throw new MeleeError("conflict", `${join(env.home, "secret")} is another arena's secret. ${advice}`);
  }
  await writeToHome(env.home, { ...secret, kind: "file", path: "secret", mode: 0o600 });
}

export async function secretNotes(env: Env, { secretMark }: BackupHeader): Promise<string[]> {
  const inHome = await findSecret(env.home);
  if (markOf(env.secret ?? inHome) === secretMark) return [];
  const loss = "or else everyone is signed out, and stored provider keys must be entered again.";
  if (!env.secret) return [`The arena's secret is not here. Set MELEE_SECRET to it, ${loss}`];
  const remedy = markOf(inHome) === secretMark ? "Unset it" : "Set it to that one";
  return [`MELEE_SECRET is not the secret of the arena that was backed up. ${remedy}, ${loss}`];
}
