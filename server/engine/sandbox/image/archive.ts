import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Pack, pack } from "tar-stream";
import { logTail } from "../child-machine.ts";

export type ContainerImage = { root: string; tag: string; command: string[] };

/** A folder as a tar file in which all is root's. The same folder gives the same bytes. */
async function* layerOf(root: string): AsyncGenerator<Buffer> {
  const flags = ["--create", "--format=gnu", "--sort=name", "--owner=0", "--group=0", "--numeric-owner"];
  const tar = spawn("tar", [...flags, "-C", root, "."], { stdio: ["ignore", "pipe", "pipe"] });
  const log = logTail();
  tar.stderr.on("data", log.add);
  const ended = once(tar, "close").catch((error: Error) => [log.add(error.message)]);
  try {
    yield* tar.stdout;
    if ((await ended)[0] !== 0) throw new Error(log.read());
  } finally {
    tar.kill();
  }
}

/** The layer's size goes before it. Reading it twice spares the disk a second copy of some gigabytes. */
async function fill(archive: Pack, { root, tag, command }: ContainerImage): Promise<void> {
  const hash = createHash("sha256");
  let size = 0;
  for await (const chunk of layerOf(root)) {
    hash.update(chunk);
    size += chunk.length;
  }
  const config = {
    os: "linux",
    architecture: process.arch === "arm64" ? "arm64" : "amd64",
    config: { Cmd: command },
    rootfs: { type: "layers", diff_ids: [`sha256:${hash.digest("hex")}`] },
  };
  const manifest = [{ Config: "config.json", RepoTags: [tag], Layers: ["layer.tar"] }];
  archive.entry({ name: "manifest.json" }, JSON.stringify(manifest));
  archive.entry({ name: "config.json" }, JSON.stringify(config));
  await pipeline(layerOf(root), archive.entry({ name: "layer.tar", size }) as unknown as Writable);
  archive.finalize();
}

/** Writes a folder as an image of one layer, in the form of `docker save`. The file appears whole or not at all. */
export async function writeImageArchive(image: ContainerImage, file: string): Promise<void> {
  // In plain sight, since Ctrl-C leaves it behind.
  const draft = `${file}.${process.pid}.partial`;
  const archive = pack();
  fill(archive, image).catch((error: Error) => archive.destroy(error));
  try {
    await pipeline(archive as AsyncIterable<Uint8Array>, createWriteStream(draft));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
