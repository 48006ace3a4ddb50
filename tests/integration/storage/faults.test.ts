import { expect, test } from "vitest";
import { looseBlobs } from "#db/schema/deletion.ts";
import { diskFull } from "#lib/storage-fault.ts";
import { memoryBlobs } from "#server/engine/memory-blobs.ts";
import { loadSuite } from "#server/engine/scenario/load.ts";
import { readChanges } from "#server/engine/workspace/changes.ts";
import { OPERATOR } from "#server/services/context.ts";
import { getSeries } from "#server/services/series/get.ts";
import { startSeeding } from "#server/services/series/start-seeding.ts";
import { writeMissingTasks } from "#server/services/series/write-tasks.ts";
import { openEquipment } from "#server/services/trials/equipment.ts";
import { GRACE_SECONDS, loosenBlobs, sweepBlobs } from "#server/store/loose-blobs.ts";
import { runningSeries } from "#server/store/series.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { storeFiles, writeSuite } from "#tests/support/scenarios.ts";
import { call, say } from "#tests/support/scripted-provider.ts";
import { ageFiles, verifiedTexts } from "#tests/support/stored-files.ts";

// A store that fails is blamed on nobody's input, and stops nothing for good.

const fault = diskFull();
const fail = () => Promise.reject(fault);
const SOUND = { prompt: "Write a.txt.", checks: [{ type: "file_exists", path: "a.txt" }] };

test.each([
  ["Melee's", { "plain.yaml": SOUND, "seeded.yaml": { ...SOUND, files: { "in.txt": "given" } } }],
  [
    "DuMateBench's",
    {
      "task.yaml": { task_id: "one" },
      "instruction.md": "Write a.txt.",
      "evaluator/checks.yaml": { checks: [{ type: "file_exist", path: "run_outputs/a.txt" }] },
    },
  ],
])("a scenario of %s whose files cannot be stored is not called malformed", async (_, files) => {
  await expect(loadSuite(await writeSuite(files), { put: fail })).rejects.toBe(fault);
});

test("an entry's changes are not listed without its .gitignore because that cannot be read just now", async () => {
  const blobs = memoryBlobs();
  const artifacts = await storeFiles(blobs, { ".gitignore": "*.log\n", "run.log": "noise" });
  await expect(readChanges([], { artifacts, skipped: [] }, { ...blobs, read: fail })).rejects.toBe(fault);
});

test("a seeding keeps the tasks that it has paid for until they can be stored", async () => {
  const tasks = [{ task: "Sum it.", files: [{ path: "in.txt", content: "1 2" }] }];
  const players = { one: say("No."), two: say("No."), judge: call("submit_tasks", { tasks }) };
  const { runtime, provider } = await startArena(players, { concurrency: 0 });
  const operator = { ...runtime, viewer: OPERATOR };
  const { id } = await startSeeding(operator, { battles: 1, budgetUsd: 5, writer: "lab/judge" });
  const { gateway, close } = openEquipment(runtime);
  afterwards(close);

  let puts = 0;
  const blobs = { ...runtime.blobs, put: (content) => (puts++ === 0 ? fail() : runtime.blobs.put(content)) };
  const [series] = await runningSeries(runtime.db, null);
  await writeMissingTasks({ ...runtime, blobs }, series, { gateway, signal: new AbortController().signal });
  expect((await getSeries(operator, { id })).tasks).toMatchObject([{ name: "Sum it." }]);
  expect([puts, provider.requests.judge.length]).toEqual([2, 1]);
});

test("a sweep that is stopped, or whose store fails, keeps what it has done and leaves the rest marked", async () => {
  const runtime = await createTestRuntime();
  const { db, blobs } = runtime;
  const files = await storeFiles(blobs, { a: "stubborn", b: "willing" });
  const hashes = files.map(({ sha256 }) => sha256);
  await db.transaction((tx) => loosenBlobs(tx, hashes));
  await ageFiles(runtime);
  const left = async () => [await verifiedTexts(blobs), await db.$count(looseBlobs)];

  await sweepBlobs(db, blobs, GRACE_SECONDS, AbortSignal.abort());
  expect(await left()).toEqual([["stubborn", "willing"], 2]);
  const discard = (sha256: string, since: Date) =>
    sha256 === hashes[0] ? fail() : blobs.discard(sha256, since);
  await expect(sweepBlobs(db, { ...blobs, discard })).rejects.toBe(fault);
  expect(await left()).toEqual([["stubborn"], 1]);
  await sweepBlobs(db, blobs);
  expect(await left()).toEqual([[], 0]);
});
