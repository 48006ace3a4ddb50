import { generateKeyPairSync, randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { occupyPort } from "#tests/support/ports.ts";
import { ROOT } from "#tests/support/variables.ts";
import { flags, program, run, startServer } from "./programs.ts";

const MANIFESTS = join(ROOT, "deploy/kubernetes");
export const SANDBOXES = "melee-sandboxes";
export const SERVICE_ADDRESS = "10.96.0.1";

/** Where a control plane runs: what goes before its commands, where it listens, and the port that tests use. */
export type Place = { enter: string[]; host: string; port: number; outerPort: number };

async function freePorts(count: number) {
  const held = await Promise.all(Array.from({ length: count }, occupyPort));
  await Promise.all(held.map(({ release }) => release()));
  return held.map(({ port }) => port);
}

/** A real control plane, with RBAC and Pod Security admission, the shipped `sandboxes`, and no node. */
export async function startCluster(elsewhere?: Place) {
  const folder = await scratchFolder();
  const [own = 0, etcdPort, peerPort] = await freePorts(3);
  const place = elsewhere ?? { enter: [], host: "127.0.0.1", port: own, outerPort: own };
  const start = async (name: Parameters<typeof program>[0], values: object) =>
    startServer([...place.enter, await program(name), ...flags(values)]);

  async function write(name: string, content: string | object) {
    await writeFile(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
    return join(folder, name);
  }
  function kubeconfig(token: string, port = place.outerPort) {
    const cluster = { server: `https://127.0.0.1:${port}`, "certificate-authority": "apiserver.crt" };
    return write(`${randomUUID()}.json`, {
      clusters: [{ name: "test", cluster }],
      users: [{ name: "test", user: { token } }],
      contexts: [{ name: "test", context: { cluster: "test", user: "test", namespace: SANDBOXES } }],
      "current-context": "test",
    });
  }

  const [etcd, peer] = [etcdPort, peerPort].map((port) => `http://127.0.0.1:${port}`);
  await start("etcd", {
    "data-dir": join(folder, "etcd"),
    "unsafe-no-fsync": true,
    "listen-client-urls": etcd,
    "advertise-client-urls": etcd,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
  });
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const key = await write("accounts.key", privateKey.export({ type: "sec1", format: "pem" }));
  const server = await start("kube-apiserver", {
    "etcd-servers": etcd,
    "cert-dir": folder,
    "bind-address": place.host,
    "advertise-address": "127.0.0.1",
    "secure-port": place.port,
    "endpoint-reconciler-type": "none",
    "service-cluster-ip-range": "10.96.0.0/24",
    "authorization-mode": "RBAC",
    "token-auth-file": await write("tokens.csv", `${token},admin,admin,system:masters\n`),
    "service-account-issuer": "test",
    "service-account-key-file": key,
    "service-account-signing-key-file": key,
    "kubelet-preferred-address-types": "InternalIP",
  });

  const admin = [
    await program("kubectl"),
    ...flags({ kubeconfig: await kubeconfig(token), "cache-dir": folder }),
  ];
  const kubectl = (...words: string[]) => run([...admin, ...words]);
  const podsIn = async (namespace: string) =>
    JSON.parse(await kubectl("get", "pods", `--namespace=${namespace}`, "--output=json")).items;
  await server.until(() => kubectl("get", "--raw=/readyz"));

  const innerKubeconfig = await kubeconfig(token, place.port);
  const alone = { kubeconfig: innerKubeconfig, "leader-elect": false, "secure-port": 0 };
  await start("kube-scheduler", alone);
  const controllers = await start("kube-controller-manager", {
    ...alone,
    controllers: "serviceaccount,resourcequota,deployment,replicaset",
  });
  await kubectl("apply", "--kustomize", join(MANIFESTS, "sandboxes"));
  await controllers.until(() => kubectl("get", "serviceaccount", "default"));
  await kubectl("wait", "quota/sandboxes", "--for=jsonpath={.status.used.pods}=0", "--timeout=3m");
  await kubectl("create", "namespace", "melee", "--save-config");
  await kubectl("create", "serviceaccount", "worker", "--namespace=melee", "--save-config");

  return {
    kubectl,
    write,
    kubeconfig,
    start,
    innerKubeconfig,
    /** A kubeconfig with the shipped service account's rights and no more. */
    worker: await kubeconfig(await kubectl("create", "token", "worker", "--namespace=melee")),
    apply: (object: object) => run([...admin, "apply", "--filename=-"], JSON.stringify(object)),
    podsIn,
    pods: () => podsIn(SANDBOXES),
  };
}
