import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readConfig } from "#server/store/config.ts";
import { scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { ROOT } from "#tests/support/variables.ts";
import { startCluster } from "./cluster.ts";
import { program, run } from "./programs.ts";

/** The time that a process takes to stop, beyond its drain. */
const STOP_SECONDS = 15;

/** A folder of deploy/, as an operator has it after copying the example's variables. */
async function copyOf(name: string) {
  const folder = join(await scratchFolder(), name);
  await cp(join(ROOT, "deploy", name), folder, { recursive: true });
  await cp(join(folder, "example.env"), join(folder, ".env"));
  return folder;
}

/** Stands in for KEDA's definition, and checks no field. */
const SCALED_OBJECTS = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  metadata: { name: "scaledobjects.keda.sh" },
  spec: {
    group: "keda.sh",
    scope: "Namespaced",
    names: { kind: "ScaledObject", plural: "scaledobjects" },
    versions: [
      {
        name: "v1alpha1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } },
      },
    ],
  },
};

it("the manifests apply with no warning, and make restricted pods that fit their settings", async () => {
  const [{ kubectl, apply, podsIn }, folder] = await Promise.all([startCluster(), copyOf("kubernetes")]);
  await apply(SCALED_OBJECTS);
  await kubectl("wait", "crd/scaledobjects.keda.sh", "--for=condition=Established");
  await kubectl("apply", "--kustomize", folder, "--validate=strict", "--warnings-as-errors");
  await expect.poll(() => podsIn("melee"), { timeout: 60_000, interval: 500 }).toHaveLength(3);

  const [site, , worker] = (await podsIn("melee")).map(({ spec }) => spec);
  const hasToken = ({ volumes }) => volumes.some(({ projected }) => projected);
  expect([hasToken(site), hasToken(worker)]).toEqual([false, true]);
  expect(worker.serviceAccountName).toBe("worker");
  const { drainSeconds } = (await readConfig(folder)).worker;
  expect(worker.terminationGracePeriodSeconds).toBeGreaterThanOrEqual(drainSeconds + STOP_SECONDS);

  const get = async (name: string) => JSON.parse(await kubectl("get", name, "-n", "melee", "-o", "json"));
  const [{ args, envFrom, image }] = worker.containers;
  expect(image).toMatch(/^registry.example.com\/melee:/);
  expect((await get(`secret/${envFrom[0].secretRef.name}`)).data).toHaveProperty("MELEE_SECRET");
  const { configMap } = worker.volumes.find(({ name }) => name === "settings");
  expect((await get(`configmap/${configMap.name}`)).data["melee.yaml"]).toContain("drainSeconds");
  const [{ metadata: trigger }] = (await get("scaledobject/worker")).spec.triggers;
  expect(trigger.threshold).toBe(args[args.indexOf("--concurrency") + 1]);
});

describe("the Compose file", () => {
  const validate = async (folder: string) =>
    run([await program("docker-compose"), `--file=${folder}/compose.yaml`, "config", "--format=json"]);

  it("refuses to go on without secrets", async () => {
    await expect(validate(await copyOf("compose"))).rejects.toThrow("set it in .env");
  });

  it("is valid with them, and fits its settings", async () => {
    const folder = await copyOf("compose");
    const example = await readFile(join(folder, ".env"), "utf8");
    await writeFile(join(folder, ".env"), example.replace(/(SECRET|PASSWORD)=$/gm, "$1=0a1b"));
    const { site, worker, s3 } = JSON.parse(await validate(folder)).services;
    const { storage, worker: settings } = await readConfig(folder);

    expect(site.ports).toMatchObject([{ host_ip: "127.0.0.1", target: 3000 }]);
    expect(worker.environment[storage.accessKeyIdEnv]).toBe(s3.environment.AWS_ACCESS_KEY_ID);
    expect(worker.environment[storage.secretAccessKeyEnv]).toBe(s3.environment.AWS_SECRET_ACCESS_KEY);
    const [, minutes = 0, seconds] = /^(?:(\d+)m)?(\d+)s$/.exec(worker.stop_grace_period);
    expect(Number(minutes) * 60 + Number(seconds)).toBeGreaterThanOrEqual(
      settings.drainSeconds + STOP_SECONDS,
    );
  });
});
