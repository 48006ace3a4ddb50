import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdir } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { logTail } from "../child-machine.ts";
import { PROGRAM_FOLDER, type Program, SandboxError } from "../sandbox.ts";
import type { Cluster } from "./cluster.ts";
import { execInRelay } from "./exec.ts";

/** Unpacks a harness's files through the relay, into a volume that the sandbox can only read. */
export async function sendProgram(
  cluster: Cluster,
  pod: string,
  { folder }: Program,
  signal: AbortSignal,
): Promise<void> {
  // Not "." itself, whose times and mode only the volume's owner could set.
  const names = (await readdir(folder)).map((name) => `./${name}`);
  if (names.length === 0) return;

  const log = logTail();
  const unpack = await execInRelay(cluster, pod, ["tar", "--extract", "-C", PROGRAM_FOLDER], log.add);
  signal.addEventListener("abort", unpack.disconnect);
  const tar = spawn("tar", ["--create", "-C", folder, ...names], { stdio: ["ignore", "pipe", "ignore"] });
  try {
    // If the sending fails, the pod's own answer says why.
    const sent = pipeline(tar.stdout, unpack.input, { signal }).catch(unpack.disconnect);
    const [[packed], unpacked] = await Promise.all([once(tar, "exit"), unpack.ended, sent]);
    if (unpacked?.status !== "Success") {
      throw new SandboxError(`The harness could not be copied into the pod. ${log.read()}`.trim());
    }
    if (packed !== 0) throw new SandboxError(`Cannot read all of ${folder}.`);
  } finally {
    signal.removeEventListener("abort", unpack.disconnect);
    tar.kill();
    unpack.disconnect();
  }
}
