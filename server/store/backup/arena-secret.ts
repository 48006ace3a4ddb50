import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { deriveKey } from "../secret.ts";
import { unlessGone } from "./read-home.ts";

/** Unlike `readSecret`, it never makes one. */
export async function findSecret(home: string): Promise<string | undefined> {
  return (await readFile(join(home, "secret"), "utf8").catch(unlessGone))?.trim() || undefined;
}

export function markOf(secret: string | undefined): string | null {
  return secret === undefined ? null : deriveKey(secret, "backup mark").toString("hex", 0, 8);
}
