import { expect, it, vi } from "vitest";
import { connectDocker, hasImage, tagFor } from "#server/engine/sandbox/docker/client.ts";
import { BASE_IMAGE, buildInDocker } from "#server/engine/sandbox/docker/image.ts";
import { recipeOf } from "#server/engine/sandbox/image/recipe.ts";
import { openSandboxes } from "#server/engine/sandbox/open.ts";
import { OWNER } from "#server/engine/sandbox/owner.ts";
import { sandboxContract } from "#tests/contract/sandbox/contract.ts";
import { sandboxOptions } from "#tests/contract/sandbox/rig.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startPodman } from "#tests/support/podman.ts";
import { buildFor, CACHE } from "./guest-image.ts";
import { expectEnded, startEndlessBattle } from "./killed.ts";

const podman = await startPodman();
afterwards(podman.stop);
vi.stubEnv("DOCKER_HOST", podman.host);
const image = await buildFor("docker");
const containers = async () => (await podman.run("ps", "--all", "--quiet")).trim();

sandboxContract("docker", CACHE);

it("leaves no container behind when the worker is killed, even one that never started", async () => {
  const { worker, sleepers } = await startEndlessBattle("docker");
  await expect.poll(sleepers).toHaveLength(2);
  const started = sleepers();
  await worker.stop("SIGKILL");
  await expectEnded(started);

  const owner = OWNER.replace(/\d+$/, `${worker.child.pid}`);
  await podman.run("create", "--network=none", `--label=melee.owner=${owner}`, tagFor(image), "true");
  await openSandboxes(sandboxOptions("docker", CACHE)).backend();
  await expect.poll(containers, { timeout: 60_000 }).toBe("");
});

it("says so when the operator's runtime is missing", async () => {
  const sandboxes = openSandboxes(sandboxOptions("docker", CACHE, { runtime: "absent" }));
  await expect(sandboxes.backend()).rejects.toThrow('no runtime named "absent"');
});

it("refuses a runtime that Podman lists and would not use, and takes the one that it does", async () => {
  const backendUnder = (runtime: string) =>
    openSandboxes(sandboxOptions("docker", CACHE, { runtime })).backend();
  await expect(backendUnder("runsc")).rejects.toThrow("Podman would run each container under runc");
  expect(await backendUnder("runc")).toMatchObject({ kind: "docker" });
});

it("builds a recipe through the API, with progress, and reports one that fails", async () => {
  // The guest image stands in for Debian's own, so that no registry is needed.
  await podman.run("tag", tagFor(image), `docker.io/library/${BASE_IMAGE}`);
  const docker = await connectDocker();
  const recipe = recipeOf("echo 'pmstatus:x:100.0:Installed x'\necho made > /made\n");
  const onProgress = vi.fn();
  await buildInDocker(docker, recipe, { onProgress });
  expect(onProgress).toHaveBeenLastCalledWith({ fraction: 0.9, step: "Installing packages" });
  expect(await podman.run("run", "--rm", "--network=none", tagFor(recipe.version), "cat", "/made")).toBe(
    "made\n",
  );

  const broken = recipeOf("set -e\napt-get install --yes no-such-thing\n");
  await expect(buildInDocker(docker, broken, {})).rejects.toThrow('Debian has no package "no-such-thing"');
  expect(await hasImage(docker, broken.version)).toBe(false);
});
