import { chmod, cp, mkdir, readdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeImageArchive } from "#server/engine/sandbox/image/archive.ts";
import { requireImage } from "#server/engine/sandbox/image/local.ts";
import { scratchFolder } from "#tests/contract/sandbox/rig.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { runCli } from "#tests/support/cli.ts";
import { startPodman } from "#tests/support/podman.ts";
import { buildFor, CACHE } from "../sandbox/guest-image.ts";

const image = await buildFor("namespace");

/** A cache whose guest image is only BusyBox, so that saving it takes no time. tests/live saves the whole one. */
async function smallCache() {
  const cache = await scratchFolder();
  const root = join(cache, "images", image, "root");
  await cp(join(requireImage(CACHE, image).root, "usr/bin/busybox"), join(root, "bin/busybox"));
  await symlink("busybox", join(root, "bin/sh"));
  await writeFile(join(root, "报告"), "kept\n");
  await chmod(cache, 0o755);
  const save = (file: string) =>
    runCli(["image", "save", file, "--json"], {
      cwd: cache,
      variables: { MELEE_HOME: cache, MELEE_CACHE: cache, MELEE_SANDBOX: "kubernetes" },
    });
  return { cache, save };
}

it("melee image save writes a file that Podman loads and runs", async () => {
  const { cache, save } = await smallCache();
  const [tag, file] = [`melee-guest:${image}`, join(cache, "guest.tar")];
  await writeFile(file, "an older one");
  expect(JSON.parse((await save("guest.tar")).stdout)).toEqual({ image, tag, file });
  expect(await readdir(cache)).toEqual(["guest.tar", "images"]);

  const podman = await startPodman();
  afterwards(podman.stop);
  await podman.run("load", `--input=${file}`);
  const look = "busybox cat /报告; busybox stat -c %u /bin/busybox";
  expect(await podman.run("run", "--rm", "--pull=never", "--network=none", tag, "sh", "-c", look)).toBe(
    "kept\n0\n",
  );
});

it.each([
  ["absent/guest.tar", "is not a folder that this user can write in"],
  ["images", "is not a regular file"],
])("melee image save refuses %s", async (file, words) => {
  const { save } = await smallCache();
  expect(await save(file)).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
});

it("a save that fails leaves nothing", async () => {
  const folder = await scratchFolder();
  const write = (root: string, file: string) =>
    writeImageArchive({ root: join(folder, root), tag: "guest:1", command: [] }, join(folder, file));
  await mkdir(join(folder, "root"));
  await expect(write("absent", "guest.tar")).rejects.toThrow("No such file");
  await expect(write("root", "absent/guest.tar")).rejects.toThrow("ENOENT");
  expect(await readdir(folder)).toEqual(["root"]);
});
