import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { type Series, seriesSchema } from "#lib/contracts/series.ts";
import { CATEGORIES } from "#lib/contracts/verdict.ts";
import { toUsd } from "#lib/pricing/money.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { getBoard } from "#server/services/boards/get.ts";
import type { Context } from "#server/services/context.ts";
import { cancelSeries } from "#server/services/series/cancel.ts";
import { getSeries } from "#server/services/series/get.ts";
import { startBakeoff } from "#server/services/series/start-bakeoff.ts";
import { startSeeding } from "#server/services/series/start-seeding.ts";
import { spentToday } from "#server/store/spend.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { startArena, trustingJudge } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { call, hang, type Script, say, steps } from "#tests/support/scripted-provider.ts";

const LINE_UP = { models: ["lab/good", "lab/poor"], judge: "lab/judge" };
const tasks = (length: number) => Array.from({ length }, (_, index) => `Task ${index}.`);

async function ended(context: Context, { id }: Series) {
  const isOver = async () => (await getSeries(context, { id })).status !== "running";
  await vi.waitUntil(isOver, { timeout: 110_000, interval: 300 });
  return getSeries(context, { id });
}

test("melee bakeoff runs a folder of tasks with their files, and reports what can be known", async () => {
  const reader = steps(call("exec", { command: "cat score.txt || echo 9" }), ({ calls }) =>
    say(calls[0]?.result?.trim() ?? ""),
  );
  const usage = { input: 250, output: 50 };
  const arena = await startArena({ good: reader, poor: { text: "5", usage } }, { concurrency: 0 });
  const folder = await createTestFolder();
  await mkdir(join(folder, "c"));
  const files = { "a.md": "First.", "b.txt": "Second.", "c/task.md": "Third.", "c/score.txt": "2" };
  for (const [path, text] of Object.entries(files)) await writeFile(join(folder, path), text);

  const args = [
    "bakeoff",
    folder,
    "--model",
    "lab/good",
    "lab/poor",
    "--judge",
    "lab/judge",
    "--budget",
    "5",
    "--json",
  ];
  const { status, stdout } = await runCli(args, { variables: arena.runtime.env.variables });
  const report = seriesSchema.parse(JSON.parse(stdout));
  expect(status).toBe(0);
  expect(report).toMatchObject({
    status: "finished",
    judged: 3,
    spentUsd: toUsd(await spentToday(arena.runtime.db)),
    models: [
      { model: "lab/good", wins: 2, usable: 2, results: 3 },
      { model: "lab/poor", wins: 1, usable: 3, usdPerUsable: 0.001 },
    ],
    tasks: [{ name: "a" }, { name: "b" }, { name: "c", qualities: { "lab/good": 2, "lab/poor": 5 } }],
  });
  expect(report.moreCertainty?.battles).toBeGreaterThan(3);
  expect((await arena.rest(`/series/${report.id}`)).status).toBe(200);
});

test("a bake-off stops at its budget, with every battle that it began judged", async () => {
  const usage = { input: 5000, output: 4000 };
  const arena = await startArena({ good: { text: "8", usage }, poor: { text: "5", usage } });
  const { context } = arena.member;
  const series = await ended(
    context,
    await startBakeoff(context, { ...LINE_UP, tasks: tasks(9), budgetUsd: 0.6 }),
  );

  expect(series).toMatchObject({ status: "stopped", cause: expect.stringContaining("left of the budget") });
  expect(series.spentUsd).toBeLessThanOrEqual(0.6);
  expect(series.judged).toBeGreaterThanOrEqual(3);
  expect(series.tasks.filter(({ battleId }) => battleId)).toHaveLength(series.judged);
  await expect(startBakeoff(context, { ...LINE_UP, tasks: tasks(1), budgetUsd: 0.01 })).rejects.toMatchObject(
    { code: "bad_input" },
  );
});

test("a bake-off whose battles keep failing stops", async () => {
  const arena = await startArena({
    good: say("8"),
    poor: say("5"),
    judge: { error: { status: 401, message: "No." } },
  });
  const { context } = arena.member;
  const series = await ended(
    context,
    await startBakeoff(context, { ...LINE_UP, tasks: tasks(20), budgetUsd: 5 }),
  );
  expect(series).toMatchObject({
    status: "stopped",
    cause: expect.stringContaining("last 3 battles failed"),
  });
  expect(series.tasks.at(-1)?.battleId).toBeNull();
});

test("a private bake-off is its owner's alone to read and to cancel", async () => {
  const arena = await startArena({ good: hang(), poor: hang() });
  const { context, headers } = arena.member;
  const body = JSON.stringify({ ...LINE_UP, tasks: tasks(2), budgetUsd: 5, private: true });
  const { id } = await (await arena.rest("/bakeoffs", { method: "POST", headers, body })).json();
  const battleId = await vi.waitUntil(
    async () => (await getSeries(context, { id })).tasks[0]?.battleId,
    30_000,
  );

  const other = await createTestMember(arena.runtime);
  for (const path of [`/series/${id}`, `/battles/${battleId}`]) {
    expect((await arena.rest(path, { headers: other.headers })).status).toBe(404);
  }
  await expect(cancelSeries(other.context, { id })).rejects.toMatchObject({ code: "not_found" });
  expect(await cancelSeries(context, { id })).toMatchObject({
    status: "cancelled",
    tasks: [{ status: "cancelled" }, { status: null }],
  });
});

test("seeding has tasks written across the categories, and never lets a judge compete", async () => {
  const allRounder =
    (answer: string): Script =>
    (conversation) => {
      if (JSON.stringify(conversation.tools).includes("submit_tasks")) {
        const categories = /categories: (.*)\./.exec(conversation.task)?.[1]?.split(", ") ?? [];
        const written = categories.map((name) => ({
          task: `About ${name}.`,
          files: [{ path: "in.txt", content: name }],
        }));
        return call("submit_tasks", { tasks: written });
      }
      return conversation.task.includes("<task>") ? trustingJudge(conversation) : say(answer);
    };
  const arena = await startArena({ one: allRounder("9"), two: allRounder("6"), judge: allRounder("4") });
  const request = { battles: 5, budgetUsd: 5 };
  await expect(startSeeding(arena.member.context, request)).rejects.toMatchObject({ code: "forbidden" });

  const { context } = await createTestMember(arena.runtime, "admin");
  const series = await ended(context, await startSeeding(context, request));
  expect(series).toMatchObject({
    status: "finished",
    judged: 5,
    spentUsd: toUsd(await spentToday(arena.runtime.db)),
  });
  expect(series.tasks.map(({ name }) => name)).toEqual(
    CATEGORIES.slice(0, 5).map((name) => `About ${name}.`),
  );

  const battles = await Promise.all(
    series.tasks.map(({ battleId }) => getBattle(context, { id: battleId ?? "" })),
  );
  expect(new Set(battles.map(({ judge }) => judge.model)).size).toBe(3);
  for (const battle of battles) expect(battle).toMatchObject({ ranked: true, files: [{ path: "in.txt" }] });
  expect(await getBoard(context, "performance", { assigned: true })).toMatchObject({ battles: 5 });
});

test("seeding stops, and says why, when its writer cannot write", async () => {
  const arena = await startArena({ one: say("No."), two: say("No."), judge: say("No.") });
  const { context } = await createTestMember(arena.runtime, "admin");
  const series = await ended(
    context,
    await startSeeding(context, { battles: 5, budgetUsd: 5, writer: "lab/two" }),
  );
  expect(series).toMatchObject({
    status: "stopped",
    cause: expect.stringContaining("lab/two could not write"),
  });
  expect(series.spentUsd).toBeGreaterThan(0);
});
