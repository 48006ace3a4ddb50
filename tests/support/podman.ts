import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { chown, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { isRoot, NOBODY } from "#server/engine/sandbox/programs.ts";
import { processes } from "./processes.ts";

const ENGINE = '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n';

/** Root runs Podman as nobody, lending it a range of ids in a view of /etc that no other process has. */
const AS_NOBODY = `mount --bind "$HOME/ids" /etc/subuid && mount --bind "$HOME/ids" /etc/subgid &&
  exec setpriv --reuid=${NOBODY} --regid=${NOBODY} --clear-groups --pdeathsig=TERM "$@"`;

/** A rootless Podman service of its own, with its own socket and storage. `host` is for `DOCKER_HOST`. */
export async function startPodman() {
  // Short, since a socket's path has at most 108 bytes, and on disk, since it will hold the guest image.
  const home = await mkdtemp("/var/tmp/podman-");
  await writeFile(join(home, "containers.conf"), ENGINE);
  await writeFile(join(home, "ids"), "nobody:700000:65536\n");
  if (isRoot()) await chown(home, NOBODY, NOBODY);
  const variables = {
    HOME: home,
    XDG_RUNTIME_DIR: home,
    TMPDIR: home,
    STORAGE_DRIVER: "overlay",
    CONTAINERS_CONF: join(home, "containers.conf"),
  };
  const options = {
    cwd: home,
    env: { ...variables, PATH: "/usr/bin:/usr/sbin" } as Record<string, string> as NodeJS.ProcessEnv,
  };

  const socket = join(home, "socket");
  const serve = ["podman", "system", "service", "--time=0", `unix://${socket}`];
  const [program = "", ...rest] = isRoot()
    ? ["unshare", "--mount", "sh", "-c", AS_NOBODY, "sh", ...serve]
    : serve;
  const service = spawn(program, rest, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  service.stderr.on("data", (text) => (log += text));
  const ended = once(service, "exit");
  while (!existsSync(socket)) {
    if (await Promise.race([ended, sleep(50)])) throw new Error(`Podman did not start: ${log}`);
  }

  const user = isRoot() ? { uid: NOBODY, gid: NOBODY } : {};
  const run = async (...words: string[]) =>
    (await promisify(execFile)("podman", words, { ...options, ...user })).stdout;
  return {
    host: `unix://${socket}`,
    run,
    async stop() {
      await run("rm", "--all", "--force", "--time=0");
      await run("rmi", "--all", "--force");
      const pause = Number(await readFile(join(home, "libpod/tmp/pause.pid"), "utf8"));
      // Rootless Podman serves from a child, which can outlive its parent's SIGTERM while a connection is open.
      const serving = processes().filter(({ parent }) => parent === service.pid);
      for (const { pid } of serving) process.kill(pid, "SIGKILL");
      service.kill();
      await ended;
      process.kill(pause);
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
