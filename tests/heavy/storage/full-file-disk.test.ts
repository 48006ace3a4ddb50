import { readdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { checkStorage } from "#server/services/doctor/storage.ts";
import { blobsFolder, localBlobStore } from "#server/store/blobs.ts";
import { watchStorage } from "#server/worker/storage-watch.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { entryOf, startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { call, say, steps } from "#tests/support/scripted-provider.ts";
import { smallDisk } from "#tests/support/small-disk.ts";
import { verifiedTexts } from "#tests/support/stored-files.ts";

const MB = 2 ** 20;
const FULL = /^The disk is full, .* needs to free some space/;

test("a put that a disk fills up under, or that would take its reserve, stores nothing", async () => {
  const disk = await smallDisk(70);
  const blobs = localBlobStore(disk.path);
  await blobs.put(Buffer.from("earlier"));
  await expect(blobs.put(Buffer.alloc(7 * MB))).rejects.toMatchObject({ code: "storage_full" });

  async function* overtaken() {
    yield Buffer.alloc(MB / 4);
    await disk.fill();
    yield Buffer.alloc(MB / 4);
  }
  const error = await blobs.put(overtaken()).catch((thrown) => thrown);
  expect([error.code, storageFaultIn(error)?.message]).toEqual(["ENOSPC", expect.stringMatching(FULL)]);
  expect(await readdir(join(blobsFolder(disk.path), "drafts"))).toEqual([]);
  expect(await verifiedTexts(blobs)).toEqual(["earlier"]);
});

test("puts that each would fit do not take the reserve between them", async () => {
  const disk = await smallDisk(70);
  const blobs = localBlobStore(disk.path);
  async function* overlapped() {
    yield Buffer.alloc(MB, "first");
    await blobs.put(Buffer.alloc(4 * MB, "second"));
    yield Buffer.alloc(3 * MB, "first");
  }
  await expect(blobs.put(overlapped())).rejects.toMatchObject({ code: "storage_full" });
  expect(await verifiedTexts(blobs)).toEqual([`${4 * MB} bytes`]);
});

test("a battle waits out a full disk with all its files and no second attempt, and nothing new starts meanwhile", async () => {
  const disk = await smallDisk(80);
  const { runtime, member, provider, submit, events, ended, rest } = await startArena(
    {
      good: steps(
        call("exec", { command: "echo small > a; head -c 2000000 /dev/zero > b; echo last > c" }),
        async () => {
          await disk.fill();
          return say("Done. 8");
        },
      ),
      poor: say("Done. 3"),
    },
    { concurrency: 0 },
  );
  await symlink(disk.path, blobsFolder(runtime.env.home));
  const { id } = await submit({ files: [{ path: "in.txt", content: Buffer.from("attached") }] });
  afterwards((await startWorker(runtime)).stop);
  const waiting = await events(id, ({ type }) => type === "storage.waiting");
  expect(waiting.at(-1)).toMatchObject({ reason: expect.stringMatching(FULL) });

  const body = JSON.stringify({ task: "Another.", models: ["lab/good", "lab/poor"], judge: "lab/judge" });
  const refused = await rest("/battles", { method: "POST", headers: member.headers, body });
  expect([refused.status, await refused.json()]).toEqual([
    507,
    { error: { code: "storage_full", message: expect.stringMatching(FULL) } },
  ]);
  const command = [
    "battle",
    "Another.",
    "--model",
    "lab/good",
    "--model",
    "lab/poor",
    "--judge",
    "lab/judge",
  ];
  expect(await runCli(command, { variables: runtime.env.variables })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^melee: The disk is full[^\n]*\n$/),
  });
  expect(await checkStorage(runtime.env, runtime.config)).toMatchObject({
    status: "problem",
    detail: expect.stringContaining("The disk is full."),
  });
  const watch = watchStorage(runtime);
  expect(await watch.isWell()).toBe(false);
  expect(await (await rest(`/battles/${id}/files/in.txt`)).text()).toBe("attached");
  expect((await getBattle(member.context, { id })).status).toBe("running");

  await disk.free();
  expect(await watch.isWell()).toBe(true);
  const battle = await ended(id);
  expect(battle.performance).toEqual([["lab/good"], ["lab/poor"]]);
  expect(entryOf(battle, "good")).toMatchObject({ outcome: "finished", attempts: 1 });
  expect(entryOf(battle, "good").artifacts.map(({ path }) => path)).toEqual(["a", "b", "c", "in.txt"]);
  expect(provider.requests.good).toHaveLength(2);
  expect(await verifiedTexts(runtime.blobs)).toEqual(["2000000 bytes", "attached", "last\n", "small\n"]);
  expect(await checkStorage(runtime.env, runtime.config)).toMatchObject({ status: "note" });
});
