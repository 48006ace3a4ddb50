import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Economy } from "#lib/contracts/economy.ts";
import { OPERATOR } from "#server/services/context.ts";
import { listNotes } from "#server/services/economy/notes.ts";
import { spentToday } from "#server/store/spend.ts";
import { gamesIn } from "#tests/integration/economy/game.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { runCli, startCli } from "#tests/support/cli.ts";
import {
  agentOf,
  balancesOf,
  dayOf,
  learns,
  readingJudge,
  taskLines,
  works,
} from "#tests/support/economy.ts";
import { hang, type Script, say } from "#tests/support/scripted-provider.ts";

const ONE_TASK = { "tasks.jsonl": taskLines(1) };
const worker = works("4 4 4 4");

it("never lets a provider's fault, a judge's silence or a cap cost an agent anything", async () => {
  let isBroken = true;
  const flaky: Script = (conversation) =>
    isBroken && conversation.step === 2
      ? { error: { status: 401, message: "Bad key." } }
      : worker(conversation);
  const judge: Script = (conversation) =>
    isBroken && conversation.tools.length > 0 ? say("I give it 0.9.") : readingJudge(conversation);
  const arena = await startArena({ flaky, worker, student: learns, judge });
  const { play, resume, ledger } = gamesIn(arena);
  const { limits } = arena.runtime.config;

  const paused = await play(["flaky", "worker", "student"], ONE_TASK);
  expect(paused.status).toBe("paused");
  expect(paused.cause).toMatch(
    /lab\/flaky could not play day 1\..*\nThe judge gave no grade for day 1 of lab\/worker/s,
  );
  expect(paused.agents).toMatchObject([
    { finalBalance: 10, completionRate: null },
    { finalBalance: 9.991, workQuality: null, days: [{ state: "judging" }] },
    { survivalDays: 1, stalled: null },
  ]);

  isBroken = false;
  const { dailyUsd } = limits;
  limits.dailyUsd = 0.01;
  const capped = await resume(paused);
  expect(capped).toMatchObject({ status: "paused", cause: expect.stringContaining("daily spending cap") });

  limits.dailyUsd = dailyUsd;
  const ended = await resume(capped);
  expect(ended).toMatchObject({ status: "finished", cause: null });
  expect(ended.agents.map(({ finalBalance }) => finalBalance)).toEqual([109.991, 109.991, 9.994]);
  expect((await ledger(ended, "flaky")).map(({ amount }) => Number(amount))).toEqual([
    0.003, 0.003, -0.006, 0.003, 0.003, 0.003, 100,
  ]);
  // Only the grading was repeated.
  expect(arena.provider.requests.worker).toHaveLength(3);
}, 150_000);

it("lets only its owner cancel a game, which refunds the day under way and cannot be undone", async () => {
  const hung = Promise.withResolvers<void>();
  const stuck: Script = (conversation) => {
    if (conversation.step === 0) return worker(conversation);
    hung.resolve();
    return hang()(conversation);
  };
  const arena = await startArena({ stuck, judge: readingJudge });
  const { id } = await (await gamesIn(arena).post(["stuck"], ONE_TASK)).json();
  const send = (verb: string, { headers } = arena.member) =>
    arena.rest(`/economies/${id}/${verb}`, { method: "POST", headers });
  await hung.promise;

  expect((await send("cancel", await createTestMember(arena.runtime))).status).toBe(403);
  expect(await (await send("cancel")).json()).toMatchObject({
    status: "cancelled",
    agents: [{ finalBalance: 10 }],
  });
  expect((await send("resume")).status).toBe(409);
  expect(await spentToday(arena.runtime.db)).toBeGreaterThan(0n);
});

it("lets a member have three games running, whether started or resumed", async () => {
  const arena = await startArena({ worker, judge: readingJudge }, { concurrency: 0 });
  const start = () => gamesIn(arena).post(["worker"], ONE_TASK);
  const { id } = await (await start()).json();
  const send = (verb: string) =>
    arena.rest(`/economies/${id}/${verb}`, { method: "POST", headers: arena.member.headers });
  const atOnce = await Promise.all([start(), start(), start(), start()]);
  expect(atOnce.map(({ status }) => status).sort()).toEqual([201, 201, 429, 429]);

  await send("pause");
  expect((await start()).status).toBe(201);
  expect((await send("resume")).status).toBe(429);
});

it("ends a command's game as if it had never been killed", async () => {
  const hung = Promise.withResolvers<void>();
  let hangs = true;
  const player: Script = (conversation) => {
    const day = dayOf(conversation);
    if (!hangs || day < 3 || conversation.step < 2) return (day === 1 ? learns : worker)(conversation);
    hung.resolve();
    return hang()(conversation);
  };
  const arena = await startArena({ player, judge: readingJudge }, { concurrency: 0 });
  const { home, variables } = arena.runtime.env;
  const tasks = join(home, "tasks.jsonl");
  await writeFile(tasks, taskLines(4));

  const killed = startCli(
    ["economy", "run", "--tasks", tasks, "--model", "lab/player", "--judge", "lab/judge", "--days", "3"],
    { variables },
  );
  afterwards(() => killed.stop("SIGKILL"));
  const [, id] = await killed.waitFor(/3 days: (\S+)\n/);
  await hung.promise;
  await killed.stop("SIGKILL");
  hangs = false;

  const resumed = await runCli(["economy", "resume", id.slice(0, 8), "--json"], { variables });
  expect(resumed).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("Day 3, lab/player: paid $300.00 at quality 1.00"),
  });
  const game: Economy = JSON.parse(resumed.stdout);
  expect(agentOf(game, "player")).toMatchObject({
    survivalDays: 3,
    workIncome: 500,
    totalCost: 0.024,
    finalBalance: 509.976,
  });
  const lines = await gamesIn(arena).ledger(game, "player");
  const { stated, summed } = balancesOf(lines);
  expect(stated).toEqual(summed);
  expect(lines.filter(({ item }) => item === "refund")).toMatchObject([
    { day: 3, amount: "-0.006000000000" },
  ]);
  expect(await listNotes({ ...arena.runtime, viewer: OPERATOR }, game)).toHaveLength(1);
}, 150_000);
