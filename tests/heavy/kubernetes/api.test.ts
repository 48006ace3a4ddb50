import { afterEach, describe, expect, it, vi } from "vitest";
import { podFor } from "#server/engine/sandbox/kubernetes/pod.ts";
import { openSandboxes } from "#server/engine/sandbox/open.ts";
import { sandboxOptions } from "#tests/contract/sandbox/rig.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { runCli } from "#tests/support/cli.ts";
import { writeConfig } from "#tests/support/config.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { freePort } from "#tests/support/ports.ts";
import { SANDBOXES, startCluster } from "./cluster.ts";

const cluster = await startCluster();
const { kubectl, apply, pods } = cluster;
const asWorker = (...words: string[]) => kubectl(`--kubeconfig=${cluster.worker}`, ...words);
const PATIENT = { timeout: 60_000, interval: 200 };

const options = (kubernetes: object = {}) =>
  sandboxOptions("kubernetes", "", { kubernetes: { image: "localhost/guest:1", ...kubernetes } });

function backend(kubernetes: object = {}, kubeconfig = cluster.worker) {
  vi.stubEnv("KUBECONFIG", kubeconfig);
  const sandboxes = openSandboxes(options(kubernetes));
  afterwards(sandboxes.close);
  return sandboxes.backend();
}

/** There is no node, so the pod waits. `outcome` is the message that its start ends with. */
async function startWaiting(kubernetes: object = {}) {
  const cancel = new AbortController();
  const outcome = (await backend(kubernetes)).start({ signal: cancel.signal }).then(String, String);
  afterwards(() => cancel.abort());
  await expect.poll(pods, PATIENT).toHaveLength(1);
  return { pod: (await pods())[0], outcome, cancel: () => cancel.abort(new Error("cancelled")) };
}

/** The API server decides from caches, which follow a change a moment later. This waits until they have. */
async function untilPodsAre(words: string) {
  const pod = await cluster.write("pod.json", podFor("localhost/guest:1", "", options().config));
  const dryRun = () => asWorker("create", `--filename=${pod}`, "--dry-run=server").catch(String);
  await expect.poll(dryRun, PATIENT).toContain(words);
}

/** On a busy machine, a start's few seconds can pass before the cluster has given its reason. */
async function expectLate(words: string) {
  const impatient = await backend({ startSeconds: 2 });
  await expect
    .poll(() => impatient.start().catch(String), PATIENT)
    .toContain(`did not start within 2 seconds. ${words}`);
}

const setStatus = (name: string, status: object) =>
  kubectl(
    "patch",
    "pod",
    name,
    "--subresource=status",
    "--type=merge",
    `--patch=${JSON.stringify({ status })}`,
  );

async function applyForNow(object: {
  apiVersion: string;
  kind: string;
  name: string;
  [field: string]: unknown;
}) {
  const { name, ...rest } = object;
  await apply({ ...rest, metadata: { name } });
  afterwards(() => kubectl("delete", object.kind, name));
}

afterEach(async () => expect(await pods()).toEqual([]));

describe("with the shipped role's rights alone", () => {
  it("makes a pod that the restricted level admits, with no token and a deadline, and removes it", async () => {
    await applyForNow({
      apiVersion: "node.k8s.io/v1",
      kind: "RuntimeClass",
      name: "gvisor",
      handler: "runsc",
    });
    const toleration = { key: "sandboxes", operator: "Exists" };
    const { pod, outcome, cancel } = await startWaiting({
      runtimeClassName: "gvisor",
      imagePullSecret: "registry",
      nodeSelector: { pool: "sandboxes" },
      tolerations: [toleration],
    });
    expect(pod.spec).toMatchObject({
      activeDeadlineSeconds: 28_800,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      runtimeClassName: "gvisor",
      imagePullSecrets: [{ name: "registry" }],
      nodeSelector: { pool: "sandboxes" },
      tolerations: expect.arrayContaining([toleration]),
      containers: [{ resources: { limits: { cpu: "2", memory: "6912Mi" }, requests: { cpu: "500m" } } }],
    });
    expect(pod.spec.volumes.filter((volume) => !volume.emptyDir)).toEqual([]);
    cancel();
    expect(await outcome).toBe("Error: cancelled");
  });

  it("could not make a looser one, or reach beyond the sandboxes' namespace", async () => {
    const pod = podFor("localhost/guest:1", "", options().config);
    const loose = await cluster.write("loose.json", { ...pod, spec: { ...pod.spec, securityContext: {} } });
    await expect(asWorker("create", `--filename=${loose}`)).rejects.toThrow(
      'violates PodSecurity "restricted',
    );
    await expect(asWorker("delete", "networkpolicy", "deny-all")).rejects.toThrow("Forbidden");
    await expect(asWorker("get", "secrets", "--namespace=melee")).rejects.toThrow("Forbidden");
  });

  it("is found ready by melee doctor, which says that the kernel is shared", async () => {
    const home = await createTestFolder();
    await writeConfig(home, { sandbox: { kubernetes: { image: "localhost/guest" } } });
    const variables = { MELEE_HOME: home, MELEE_SANDBOX: "kubernetes", KUBECONFIG: cluster.worker };
    const { stdout } = await runCli(["doctor", "--json"], { variables });
    expect(JSON.parse(stdout).checks.find(({ name }) => name === "Sandbox: kubernetes")).toMatchObject({
      status: "note",
      detail: expect.stringContaining("new battles use it. Pods share their node's kernel"),
    });
  });
});

describe("Melee refuses", () => {
  const policy = { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy" };

  it("a namespace whose policy selects other pods", async () => {
    const select = (matchLabels: object | null) =>
      kubectl(
        "patch",
        "networkpolicy/deny-all",
        `--patch=${JSON.stringify({ spec: { podSelector: { matchLabels } } })}`,
      );
    await select({ team: "other" });
    afterwards(() => select(null));
    await expect(backend()).rejects.toThrow(`No network policy in the namespace ${SANDBOXES} denies`);
  });

  it("to start a pod once another policy lets something out", async () => {
    const opened = await backend();
    await applyForNow({
      ...policy,
      name: "dns",
      spec: { podSelector: {}, egress: [{ ports: [{ port: 53 }] }] },
    });
    await expect(opened.start()).rejects.toThrow(/policy dns .* allows sandboxes some egress/);
  });

  it.each([
    [{ namespace: "default" }, "In the namespace default, Melee may not create pods, get pods"],
    [{ runtimeClassName: "kata" }, 'RuntimeClass "kata" not found'],
    [{ context: "other" }, 'has no context "other"'],
    [{ image: undefined }, "melee image save"],
  ])("the settings %j, and says why", async (kubernetes, words) => {
    await expect(backend(kubernetes)).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining(words),
    });
  });

  it("a cluster that does not know it, or does not answer", async () => {
    await expect(backend({}, await cluster.kubeconfig("stale"))).rejects.toThrow("does not accept");
    await expect(backend({}, await cluster.kubeconfig("any", await freePort()))).rejects.toThrow(
      "does not answer",
    );
  });

  it("a broken kubeconfig, without quoting it", async () => {
    const refusal = await backend({}, await cluster.write("broken", "token: hunter2\n  : [")).catch(String);
    expect(refusal).toContain("Cannot tell which cluster");
    expect(refusal).not.toContain("hunter2");
  });
});

describe("a pod that does not start", () => {
  it("gives the scheduler's reason", () => expectLate("No node can take it. no nodes available"));

  it("waits for its share of the quota", async () => {
    const allow = (pods: string) =>
      kubectl("patch", "quota/sandboxes", `--patch=${JSON.stringify({ spec: { hard: { pods } } })}`);
    await allow("0");
    await untilPodsAre("exceeded quota");
    const cancel = new AbortController();
    const patient = (await backend()).start({ signal: cancel.signal }).catch(String);
    await expectLate("The namespace's quota is used up");
    await allow("150");
    await expect.poll(pods, PATIENT).toHaveLength(1);
    cancel.abort();
    await patient;
  });

  it("says that it was deleted", async () => {
    const { pod, outcome } = await startWaiting();
    await kubectl("delete", "pod", pod.metadata.name);
    expect(await outcome).toBe("SandboxError: The sandbox's pod was deleted.");
  });

  it("says that it is forbidden, when the role is taken away", async () => {
    const opened = await backend();
    const verb = (value: string) =>
      kubectl(
        "patch",
        "role/worker",
        "--type=json",
        `--patch=[{"op":"replace","path":"/rules/0/verbs/0","value":"${value}"}]`,
      );
    await verb("get");
    afterwards(() => verb("create").then(() => untilPodsAre("created")));
    await untilPodsAre("forbidden");
    await expect(opened.start()).rejects.toThrow(/refused the sandbox: pods is forbidden/);
  });
});

it("removes the pods that dead workers left, and no others", async () => {
  const [past, future] = ["2020-01-01T00:00:00Z", "2100-01-01T00:00:00Z"];
  const left = [
    { name: "ended", phase: "Succeeded", startBy: future },
    { name: "failed", phase: "Failed", startBy: future },
    { name: "forgotten", phase: "Pending", startBy: past },
    { name: "awaited", phase: "Pending", startBy: future },
    { name: "running", phase: "Running", startBy: past },
    { name: "strangers", phase: "Failed", startBy: past, labels: {} },
  ];
  for (const { name, phase, startBy, labels } of left) {
    const pod = podFor("localhost/guest:1", "", options().config);
    const annotations = { "melee/start-by": startBy };
    await apply({ ...pod, metadata: { name, annotations, labels: labels ?? pod.metadata.labels } });
    await setStatus(name, { phase });
  }
  await backend();
  expect((await pods()).map(({ metadata }) => metadata.name)).toEqual(["awaited", "running", "strangers"]);
  await kubectl("delete", "pods", "--all");
});
