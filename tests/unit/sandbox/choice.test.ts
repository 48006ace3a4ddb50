import { existsSync } from "node:fs";
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { containerOptions } from "#server/engine/sandbox/docker/container.ts";
import { makeOnce } from "#server/engine/sandbox/image/artifact.ts";
import { progressIn } from "#server/engine/sandbox/image/progress.ts";
import { recipeFor } from "#server/engine/sandbox/image/recipe.ts";
import { buildFailure } from "#server/engine/sandbox/image/step.ts";
import { explainFailure } from "#server/engine/sandbox/namespace/backend.ts";
import { openSandboxes } from "#server/engine/sandbox/open.ts";
import { reportSandboxes } from "#server/engine/sandbox/report.ts";
import { sandboxOptions, scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { afterwards } from "#tests/support/afterwards.ts";

const unavailable = (words: string) => ({ code: "unavailable", message: expect.stringContaining(words) });

describe("the choice of a sandbox", () => {
  it("is the host's programs until the image exists, and a battle keeps what it recorded", async () => {
    const cache = await scratchFolder();
    const sandboxes = openSandboxes(sandboxOptions("auto", cache));
    const before = await sandboxes.backend();
    expect(before).toMatchObject({ kind: "namespace", image: "host" });

    const { version } = recipeFor([]);
    await mkdir(join(cache, "images", version), { recursive: true });
    expect(await sandboxes.backend()).toMatchObject({ kind: "namespace", image: version });
    expect(await sandboxes.backend({ kind: "namespace", image: "host" })).toBe(before);
  });

  it.each(["0123456789ab", ".."])(
    "never puts another image in the place of a missing one, %s",
    async (image) => {
      const sandboxes = openSandboxes(sandboxOptions("auto", await scratchFolder()));
      await expect(sandboxes.backend({ kind: "namespace", image })).rejects.toMatchObject(
        unavailable("melee image build"),
      );
    },
  );

  it("says that there is no cluster, rather than trying some usual address", async () => {
    const folder = await scratchFolder();
    for (const name of ["KUBECONFIG", "KUBERNETES_SERVICE_HOST"]) vi.stubEnv(name, "");
    vi.stubEnv("HOME", folder);
    afterwards(vi.unstubAllEnvs);
    const sandboxes = openSandboxes(sandboxOptions("kubernetes", folder, { kubernetes: { image: "guest" } }));
    await expect(sandboxes.backend()).rejects.toMatchObject(unavailable("has no kubeconfig"));
  });

  it("says how to get Docker when it does not answer", async () => {
    const folder = await scratchFolder();
    vi.stubEnv("DOCKER_HOST", `unix://${folder}/nothing`);
    afterwards(vi.unstubAllEnvs);
    await expect(openSandboxes(sandboxOptions("docker", folder)).backend()).rejects.toMatchObject(
      unavailable("Start Docker"),
    );
  });

  it("is reported with what would improve it, and Docker and Kubernetes are left alone unless chosen", async () => {
    expect(await reportSandboxes(sandboxOptions("auto", await scratchFolder()))).toMatchObject([
      { kind: "vm", status: "unavailable", chosen: false },
      {
        kind: "namespace",
        status: "ready",
        chosen: true,
        shortfall: { fix: expect.stringContaining("melee image build") },
      },
      { kind: "docker", status: "unavailable", problem: "It was not tried." },
      { kind: "kubernetes", status: "unavailable", problem: "It was not tried." },
    ]);
  });

  it.each([
    [
      { "kernel.apparmor_restrict_unprivileged_userns": "1" },
      "profile melee-bwrap /usr/bin/bwrap flags=(unconfined) { userns, }",
    ],
    [{ "kernel.unprivileged_userns_clone": "0" }, "sysctl -w kernel.unprivileged_userns_clone=1"],
    [{ "user.max_user_namespaces": "0" }, "sysctl -w user.max_user_namespaces="],
    [{}, "In a container"],
  ])("names the fix when bubblewrap fails under %j", (settings: Record<string, string>, fix) => {
    expect(explainFailure("Permission denied", "/usr/bin/bwrap", (name) => settings[name]).fix).toContain(
      fix,
    );
  });

  it("asks Docker for each limit that it can set, and for the operator's runtime", () => {
    const { config } = sandboxOptions("docker", "", { cpus: 8, processes: 100, runtime: "runsc" });
    const able = containerOptions("image", "", config, {
      MemoryLimit: true,
      PidsLimit: true,
      CpuCfsQuota: true,
      NCPU: 4,
    });
    expect(able.HostConfig).toMatchObject({
      PidsLimit: 116,
      NanoCpus: 4e9,
      Runtime: "runsc",
      Memory: expect.any(Number),
    });
    expect(able.Env).toContain('GUEST_LIMITS={"memoryMb":2048}');
  });
});

describe("the guest image", () => {
  it("has a version that follows its packages, in any order", () => {
    const [plain, first, second] = [[], ["ruby", "golang"], ["golang", "ruby", "git"]].map(
      (extra) => recipeFor(extra).version,
    );
    expect(first).toBe(second);
    expect(first).not.toBe(plain);
  });

  it("reads progress from apt's status lines alone", () => {
    expect(progressIn("pmstatus:libc6:amd64:100.0000:Installed libc6")?.fraction).toBeCloseTo(0.9);
    expect(progressIn("dlstatus:1:0.0000:Retrieving file 1 of 9")).toEqual({
      fraction: 0.1,
      step: "Downloading packages",
    });
    expect(progressIn("Get:1 http://deb.debian.org/debian trixie")).toBeUndefined();
  });

  it("names a package that Debian lacks", () => {
    expect(buildFailure("E: Unable to locate package rubby")).toMatchObject({
      code: "bad_input",
      message: 'Debian has no package "rubby". Check sandbox.packages in melee.yaml.',
    });
  });

  it("is made once when several ask at once, without what a killed build left", async () => {
    const folder = join(await scratchFolder(), "image");
    await mkdir(join(`${folder}.draft`, "left-over"), { recursive: true });
    const fill = vi.fn((draft: string) => writeFile(join(draft, "made"), ""));
    await Promise.all([1, 2, 3].map(() => makeOnce(folder, {}, fill)));
    expect(fill).toHaveBeenCalledOnce();
    expect(await readdir(folder)).toEqual(["made"]);
  });

  it("leaves nothing when its build fails", async () => {
    const folder = join(await scratchFolder(), "image");
    await expect(makeOnce(folder, {}, () => Promise.reject(new Error("no network")))).rejects.toThrow(
      "no network",
    );
    expect([folder, `${folder}.draft`].filter(existsSync)).toEqual([]);
  });
});
