import { statfs } from "node:fs/promises";
import { dirname } from "node:path";

/** Files never take this last part of a disk. Postgres stops when it cannot write its log, 16 MB at a time. */
export const RESERVE_BYTES = 64 * 2 ** 20;

/** A folder that does not exist yet is judged by the nearest one above it that does. */
export async function freeBytesIn(folder: string): Promise<number> {
  try {
    const { bavail, bsize, blocks } = await statfs(folder);
    // Some network filesystems report no size at all.
    return blocks === 0 ? Number.POSITIVE_INFINITY : bavail * bsize;
  } catch (error) {
    if (dirname(folder) === folder) throw error;
    return freeBytesIn(dirname(folder));
  }
}

/** What may still be stored there. It is negative once the reserve has been eaten into. */
export async function roomIn(folder: string): Promise<number> {
  return (await freeBytesIn(folder)) - RESERVE_BYTES;
}
