import { once } from "node:events";
import { existsSync } from "node:fs";
import { access, cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { writeImageArchive } from "#server/engine/sandbox/image/archive.ts";
import { requireImage } from "#server/engine/sandbox/image/local.ts";
import { saveImage } from "#server/engine/sandbox/image/save.ts";
import { findProgram, isRoot } from "#server/engine/sandbox/programs.ts";
import { sandboxOptions } from "#tests/contract/sandbox/rig.ts";
import { SERVICE_ADDRESS, startCluster } from "#tests/heavy/kubernetes/cluster.ts";
import { run, startServer } from "#tests/heavy/kubernetes/programs.ts";
import { CACHE } from "#tests/heavy/sandbox/guest-image.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import {
  CNI_PLUGINS,
  containerdConfig,
  kubeletConfig,
  NETWORK,
  NODE_ADDRESS,
  PAUSE,
} from "./node-settings.ts";

const NAMESPACES = ["--net", "--mount", "--uts", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc"];

/**
 * A kubelet would tune the kernel, make cgroups and write under /var. Here it tunes copies, cgroups are
 * read-only, and /var is its own. Process 1 reaps orphans, and ends everything when its input closes.
 */
const SET_UP = `set -e
for path in /run /var/lib /var/log; do mount -t tmpfs tmpfs $path; done
for path in /proc/sys/vm /proc/sys/kernel; do mount --bind -o ro $path $path; done
for name in vm/{overcommit_memory,panic_on_oom} kernel/{panic,panic_on_oops,keys/root_max{keys,bytes}}; do
  copy=$(mktemp -p /run) && cat /proc/sys/$name > $copy && mount --bind $copy /proc/sys/$name
done
for path in $(findmnt -rno TARGET -R /sys/fs/cgroup); do mount -o remount,bind,ro $path; done
mount --make-rshared /
ip link set lo up
ip address add ${NODE_ADDRESS}/32 dev lo
"$@" &
read -r`;

/** The one way into the node's network: a socket in a folder, which leads to its API server. */
const DOOR = `net.createServer((outer) => {
  stream.pipeline(outer, net.connect({ port: 443, host: "127.0.0.1", noDelay: true }), outer, () => {});
}).listen(process.argv[1])`;

export async function whyNoNode(): Promise<string | undefined> {
  if (!isRoot()) return "a kubelet needs root";
  if (!["containerd", "runc", "ip"].every(findProgram) || !existsSync(CNI_PLUGINS)) {
    return "it needs Debian's containerd, runc, containernetworking-plugins and iproute2";
  }
  return run(["unshare", ...NAMESPACES, "true"]).then(
    () => undefined,
    () => "this machine does not allow new namespaces",
  );
}

async function startNamespaces(folder: string) {
  const socket = join(folder, "api.sock");
  const door = [process.execPath, "-e", DOOR, socket];
  const holder = startServer(["unshare", ...NAMESPACES, "bash", "--norc", "-c", SET_UP, "bash", ...door]);
  await holder.until(() => access(socket));

  const outer = createServer({ noDelay: true }, (from) => pipeline(from, connect(socket), from, () => {}));
  await once(outer.listen(0, "127.0.0.1").unref(), "listening");
  afterwards(() => void outer.close());
  const kinds = Object.entries({ net: "net", mount: "mnt", uts: "uts", ipc: "ipc", pid: "pid_for_children" });
  const enter = ["nsenter", ...kinds.map(([flag, name]) => `--${flag}=/proc/${holder.pid}/ns/${name}`)];
  return { enter, host: "0.0.0.0", port: 443, outerPort: (outer.address() as AddressInfo).port };
}

/** The guest image as `melee image save` writes it, and a pause image of its BusyBox. */
async function makeImages(folder: string) {
  const guest = await saveImage(sandboxOptions("kubernetes", CACHE), join(folder, "guest.tar"));
  const root = join(folder, "pause");
  await cp(join(requireImage(CACHE, guest.image).root, "usr/bin/busybox"), join(root, "sleep"));
  await writeImageArchive({ root, tag: PAUSE, command: ["/sleep", "inf"] }, `${root}.tar`);
  return [guest.file, `${root}.tar`];
}

/** A cluster with one real node, in namespaces of its own from which nothing can be reached. */
export async function startClusterWithNode() {
  const folder = await mkdtemp("/var/tmp/node-");
  afterwards(() => rm(folder, { recursive: true, force: true, maxRetries: 10 }));
  const place = await startNamespaces(folder);
  const inside = (...command: string[]) => run([...place.enter, ...command]);

  await mkdir(join(folder, "cni"));
  await writeFile(join(folder, "cni/test.conflist"), JSON.stringify(NETWORK));
  // In this mode runc does without the cgroups that it cannot make.
  await writeFile(join(folder, "runc"), '#!/bin/sh\nexec runc --rootless=true "$@"\n', { mode: 0o755 });
  await writeFile(join(folder, "containerd.toml"), containerdConfig(folder));
  const containerd = startServer([...place.enter, "containerd", `--config=${folder}/containerd.toml`]);

  async function importImages() {
    await containerd.until(() => inside("ctr", "version"));
    for (const file of await makeImages(folder)) {
      await inside("ctr", "--namespace=k8s.io", "images", "import", file);
      await rm(file);
    }
  }
  const [cluster] = await Promise.all([startCluster(place), importImages()]);
  const kubelet = await cluster.start("kubelet", {
    kubeconfig: cluster.innerKubeconfig,
    config: await cluster.write("kubelet.json", kubeletConfig),
    "root-dir": join(folder, "kubelet"),
    "hostname-override": "node",
    "node-ip": NODE_ADDRESS,
  });
  await kubelet.until(() => cluster.kubectl("wait", "node/node", "--for=condition=Ready", "--timeout=5s"));
  // The controller that would lift this is not running.
  await cluster.kubectl("taint", "node", "node", "node.kubernetes.io/not-ready-");

  return {
    ...cluster,
    inside,
    /** No plug-in here enforces policies. Pods are cut off only because the service's address leads nowhere. */
    async openNetwork() {
      const address = (verb: string) => inside("ip", "address", verb, `${SERVICE_ADDRESS}/32`, "dev", "lo");
      await address("add");
      afterwards(() => address("delete"));
    },
  };
}
