import { chmod, mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { openSandboxes } from "#server/engine/sandbox/open.ts";
import { sandboxContract } from "#tests/contract/sandbox/contract.ts";
import { createRig, sandboxOptions, scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { SANDBOXES } from "#tests/heavy/kubernetes/cluster.ts";
import { CACHE } from "#tests/heavy/sandbox/guest-image.ts";
import { BATTLE, expectEnded, startEndlessBattle } from "#tests/heavy/sandbox/killed.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { call, fairJudge, say, startScriptedProvider, steps } from "#tests/support/scripted-provider.ts";
import { startClusterWithNode, whyNoNode } from "./node.ts";

const PATIENT = { timeout: 120_000, interval: 500 };
const POD = { image: "melee-guest", reservedCpus: 0.1 };
const settings = (kubernetes: object = {}) => ({ kubernetes: { ...POD, ...kubernetes } });
const start = (kubernetes?: object) => createRig("kubernetes", CACHE, settings(kubernetes)).start;

const obstacle = await whyNoNode();
if (obstacle) it.skip(`Nothing is run on a node: ${obstacle}.`, () => {});
else await describeNode();

async function describeNode() {
  const { kubectl, apply, write, pods, worker, openNetwork } = await startClusterWithNode();
  const variables = { KUBECONFIG: worker };
  beforeEach(() => void vi.stubEnv("KUBECONFIG", worker));
  const addClass = (name: string, handler: string) =>
    apply({ apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", metadata: { name }, handler });
  const onlyPod = async () => (await pods())[0].metadata.name;

  describe("a pod", () => {
    it("tells the agent nothing of the cluster, and the node's logs nothing of the agent", async () => {
      const { sh, run } = await start()();
      expect((await run("env | grep KUBERNETES; ls /var/run/secrets 2>&-")).text).toBe("");
      expect((await run("echo flood > /root/termination-log")).text).toContain("Permission denied");
      expect(await sh("git init -q && git status --short && hostname")).toBe("sandbox");
      expect(await kubectl("logs", await onlyPod(), "--all-containers")).toBe("");
    });

    it("gets a large harness whole, links and all", async () => {
      const folder = await scratchFolder();
      await mkdir(join(folder, "bin"));
      await writeFile(join(folder, "--large"), Buffer.alloc(2 ** 26, 1));
      await symlink("../--large", join(folder, "bin/link"));
      await chmod(folder, 0o755);
      const { sh } = await start()({ program: { folder, version: "large-1" } });
      expect(await sh("wc -c < /mnt/bin/link")).toBe(`${2 ** 26}`);
    });

    it("runs no agent where it can reach the network, unless the operator says so", async () => {
      await openNetwork();
      await expect(start()()).rejects.toThrow("this cluster does not enforce network policies");
      expect(await pods()).toEqual([]);
      expect(await (await start({ probeNetwork: false })()).sh("echo ran")).toBe("ran");
    });

    it("says that its image cannot be pulled", async () => {
      // A name that is not valid, so that no registry is tried.
      await expect(start({ image: "No::such" })()).rejects.toThrow("cannot pull No::such");
    });

    it("says that the node lacks its runtime", async () => {
      await addClass("gvisor", "runsc");
      const starting = start({ runtimeClassName: "gvisor", startSeconds: 8 })();
      await expect(starting).rejects.toThrow('no runtime for "runsc"');
    });

    it("says that it was evicted", async () => {
      const { run } = await start()();
      const lost = expect(run("sleep 950")).rejects.toThrow("pod was evicted");
      const name = await onlyPod();
      // The finalizer keeps the pod's status there to be read, as a node's own eviction does.
      const finalizers = (list: string[]) =>
        kubectl(
          "patch",
          "pod",
          name,
          "--type=merge",
          `--patch=${JSON.stringify({ metadata: { finalizers: list } })}`,
        );
      await finalizers(["test/keep"]);
      afterwards(() => finalizers([]));
      const eviction = await write("eviction.json", {
        apiVersion: "policy/v1",
        kind: "Eviction",
        metadata: { name },
      });
      await kubectl("create", `--raw=/api/v1/namespaces/${SANDBOXES}/pods/${name}/eviction`, "-f", eviction);
      await lost;
    });

    it("is ended at its deadline, and says so", async () => {
      const { run } = await start()();
      const lost = expect(run("sleep 951")).rejects.toThrow("passed its deadline");
      await kubectl("patch", "pod", await onlyPod(), '--patch={"spec":{"activeDeadlineSeconds":1}}');
      await lost;
    });
  });

  it("runs a whole battle, and leaves no pod", async () => {
    const entry = steps(call("exec", { command: "echo work > result" }), say("Done."));
    const judge = fairJudge({
      command: ({ path }) => `cat ${path}/result`,
      quality: (_, output) => (output.includes("work") ? 7 : 0),
    });
    const provider = await startScriptedProvider({ a: entry, b: entry, judge });
    afterwards(provider.close);
    const { env } = await createTestRuntime({
      config: { ...provider.config(), sandbox: settings() },
      variables: { ...variables, MELEE_SANDBOX: "kubernetes" },
    });
    const { stdout } = await runCli(BATTLE, { variables: env.variables });
    const inPod = { sandbox: "kubernetes", outcome: "finished", quality: 7, artifacts: [{ path: "result" }] };
    expect(JSON.parse(stdout)).toMatchObject({ status: "judged", entries: [inPod, inPod] });
    expect(await pods()).toEqual([]);
  });

  it("ends its pods when the worker is killed, and the next worker removes them", async () => {
    const { worker, sleepers } = await startEndlessBattle("kubernetes", variables, settings());
    await expect.poll(sleepers).toHaveLength(2);
    const started = sleepers();
    await worker.stop("SIGKILL");
    await expectEnded(started);
    const phases = async () => (await pods()).map(({ status }) => status.phase).join();
    await expect.poll(phases, PATIENT).toMatch(/^(Succeeded|Failed),(Succeeded|Failed)$/);

    const next = openSandboxes(sandboxOptions("kubernetes", CACHE, settings()));
    afterwards(next.close);
    await next.backend();
    expect(await pods()).toEqual([]);
  });

  // The class is plain runc. One check runs at a time, so the count of processes is as good as its own.
  await addClass("plain", "runc");
  sandboxContract("kubernetes", CACHE, settings({ runtimeClassName: "plain", ownKernel: true }));
}
