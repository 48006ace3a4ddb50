import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { locate } from "#scripts/programs/locate.js";
import { obtain } from "#scripts/programs/obtain.js";
import { logTail } from "#server/engine/sandbox/child-machine.ts";
import { readEnv } from "#server/env.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { testVariables } from "#tests/support/variables.ts";

const SERVER = "kubernetes-server=1.34";
const PACKAGES = {
  etcd: "etcd",
  "kube-apiserver": SERVER,
  "kube-controller-manager": SERVER,
  "kube-scheduler": SERVER,
  kubelet: SERVER,
  kubectl: "kubernetes-client=1.34",
  "docker-compose": "docker-compose",
};

/** The flags are those of one version, so a copy that the machine has already will not do. */
export function program(name: keyof typeof PACKAGES): Promise<string> {
  const conda = PACKAGES[name];
  const machine = readEnv(testVariables());
  const find = () => locate(name, machine).find((path) => path.startsWith(machine.cache));
  return obtain({ title: name, name: conda.split("=")[0], conda, system: {}, find }, machine);
}

export const flags = (values: object) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);

export async function run([file = "", ...words]: string[], input = "") {
  const running = promisify(execFile)(file, words, { maxBuffer: 2 ** 26 });
  running.child.stdin?.on("error", () => {}).end(input);
  return (await running).stdout.trim();
}

/** Starts a server that lasts until the file ends. `until` tries something until it works, or the server ends. */
export function startServer([file = "", ...words]: string[]) {
  // With no variables, it finds no proxy and no kubeconfig of the developer's.
  const env = { PATH: "/usr/sbin:/usr/bin:/sbin:/bin" } as Record<string, string> as NodeJS.ProcessEnv;
  const child = spawn(file, words, { env, stdio: ["pipe", "ignore", "pipe"] });
  const log = logTail();
  child.stderr.on("data", log.add);
  const ended = once(child, "exit");
  afterwards(() => {
    child.kill("SIGKILL");
    return ended;
  });

  async function until(attempt: () => Promise<unknown>) {
    const deadline = Date.now() + 180_000;
    for (;;) {
      const failure = await attempt().then(() => undefined, String);
      if (!failure) return;
      const pause = new Promise((resolve) => setTimeout(resolve, 300));
      if ((await Promise.race([ended, pause])) || Date.now() > deadline) {
        throw new Error(`${[file, ...words].join(" ")} did not start.\n${failure}\n${log.read()}`);
      }
    }
  }
  return { pid: child.pid, until };
}
