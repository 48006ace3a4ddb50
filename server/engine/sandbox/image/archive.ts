import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { logTail } from "../child-machine.ts";

export type ContainerImage = { root: string; tag: string; command: string[] };

/** Packs `names` of a folder into `file`, all as root's, and gives the hash of what it wrote. */
async function pack(folder: string, names: string[], file: string): Promise<string> {
  const flags = ["--create", "--sort=name", "--owner=0", "--group=0", "--numeric-owner"];
  const tar = spawn("tar", [...flags, "-C", folder, ...names], { stdio: ["ignore", "pipe", "pipe"] });
  const log = logTail();
  const hash = createHash("sha256");
  tar.stderr.on("data", log.add);
  tar.stdout.on("data", (chunk) => hash.update(chunk));
  const [[status]] = await Promise.all([once(tar, "close"), pipeline(tar.stdout, createWriteStream(file))]);
  if (status !== 0) throw new Error(log.read());
  return hash.digest("hex");
}

/** Writes a folder as an image of one layer, in the form of `docker save`. The file appears whole or not at all. */
export async function writeImageArchive({ root, tag, command }: ContainerImage, file: string): Promise<void> {
  const draft = await mkdtemp(join(dirname(file), ".melee-image-"));
  try {
    const layer = await pack(root, ["."], join(draft, "layer.tar"));
    const documents = {
      "config.json": {
        os: "linux",
        architecture: process.arch === "arm64" ? "arm64" : "amd64",
        config: { Cmd: command },
        rootfs: { type: "layers", diff_ids: [`sha256:${layer}`] },
      },
      "manifest.json": [{ Config: "config.json", RepoTags: [tag], Layers: ["layer.tar"] }],
    };
    for (const [name, document] of Object.entries(documents)) {
      await writeFile(join(draft, name), JSON.stringify(document));
    }
    await pack(draft, [...Object.keys(documents), "layer.tar"], join(draft, "image.tar"));
    await rename(join(draft, "image.tar"), file);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
