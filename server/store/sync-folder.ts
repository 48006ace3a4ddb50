import { open } from "node:fs/promises";

/** A file's name is its folder's data, so a power cut can lose a flushed file until the folder is flushed too. */
export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder
    .sync()
    // Some network and shared file systems cannot flush a folder.
    .catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EINVAL" && error.code !== "ENOTSUP") throw error;
    })
    .finally(() => folder.close());
}
