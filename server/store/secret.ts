import { hkdfSync, randomBytes, randomUUID } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { syncFolder } from "./sync-folder.ts";

/** Reads the home's root secret, making it on first use. */
export async function readSecret(home: string): Promise<string> {
  const path = join(home, "secret");
  const kept = await readFile(path, "utf8").catch(unless("ENOENT"));
  if (kept) return kept.trim();

  // Linking fails if another process got there first, so all of them end up with one whole secret.
  const draft = `${path}.${randomUUID()}`;
  await mkdir(home, { recursive: true, mode: 0o700 });
  await writeFile(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
  await link(draft, path).catch(unless("EEXIST"));
  await rm(draft);
  await syncFolder(home);
  return (await readFile(path, "utf8")).trim();
}

/** A 256-bit key for one purpose, so that no two uses share a key. */
export function deriveKey(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "melee", purpose, 32));
}

function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}
