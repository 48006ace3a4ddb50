import { createHash } from "node:crypto";
import { readdir, utimes } from "node:fs/promises";
import { join } from "node:path";
import { blobPuts } from "#db/schema/blob-put.ts";
import { looseBlobs } from "#db/schema/deletion.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { blobsFolder, type KeptBlobs } from "#server/store/blobs.ts";

const HOUR_MS = 3_600_000;

/** Makes it some hours since any file in a home was put. */
export async function ageLocalFiles(home: string, hours = 2) {
  const then = new Date(Date.now() - hours * HOUR_MS);
  const entries = await readdir(blobsFolder(home), { recursive: true, withFileTypes: true }).catch(() => []);
  for (const { parentPath, name } of entries) await utimes(join(parentPath, name), then, then);
}

/** Makes it some hours since any file was put or marked for the sweep, in whichever store. */
export async function ageFiles({ db, env }: Runtime, hours = 2) {
  const then = new Date(Date.now() - hours * HOUR_MS);
  await ageLocalFiles(env.home, hours);
  await db.update(blobPuts).set({ at: then });
  await db.update(looseBlobs).set({ loosenedAt: then });
}

/** The text of every stored file but running processes' marks, in order. It throws if any does not match its hash. */
export async function verifiedTexts(blobs: KeptBlobs) {
  const texts: string[] = [];
  for await (const { sha256 } of blobs.list()) {
    const content = await blobs.read(sha256);
    if (createHash("sha256").update(content).digest("hex") !== sha256)
      throw new Error(`${sha256} is damaged.`);
    texts.push(content.length > 1000 ? `${content.length} bytes` : Buffer.from(content).toString());
  }
  return texts.filter((text) => !text.startsWith("Melee process ")).sort();
}
