import { suspendMember } from "#server/services/accounts/suspend.ts";
import { followRun } from "#server/services/suites/follow.ts";
import { getRun } from "#server/services/suites/get.ts";
import { startRun } from "#server/services/suites/start.ts";
import { readEvents } from "#server/store/events.ts";
import { startWorker } from "#server/worker/worker.ts";
import { gamesIn } from "#tests/integration/economy/game.ts";
import { createTestMember, givePassword } from "#tests/support/accounts.ts";
import { startArena, trustingJudge } from "#tests/support/arena.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { decide, handIn, plays, readingJudge, taskLines } from "#tests/support/economy.ts";
import { samplePng } from "#tests/support/samples.ts";
import { call, type Script, say } from "#tests/support/scripted-provider.ts";
import { wordScenario, writeSuite } from "#tests/support/suites.ts";

export const PASSWORD = "a long password";

/** It is in the task of everything private, and no answer to a stranger may hold it. */
export const SECRET = "confidential";

export const taskOf = (isPrivate: boolean) => `Write a ${isPrivate ? SECRET : "plain"} page`;

const picture = samplePng(2).toString("base64");
const work = [
  call("exec", { command: `echo Hello > index.html; echo ${picture} | base64 -d > dot.png` }),
  call("read", { path: "dot.png" }),
];
const maker: Script = (conversation) =>
  (conversation.tools.includes("decide_activity")
    ? plays(decide("work"), ...work, handIn("index.html"))
    : plays(...work, say("Done. 7")))(conversation);
const judge: Script = (conversation) =>
  (conversation.tools.includes("submit_grade") ? readingJudge : trustingJudge)(conversation);

const seeing = { price: { input: 2, output: 10 }, vision: true };
export const arena = await startArena(
  { a: maker, b: maker, judge },
  {
    models: { "lab/a": seeing, "lab/b": seeing },
    limits: { dailyUsd: 1_000_000, memberDailyUsd: 1_000_000 },
    concurrency: 0,
  },
);
export const { runtime, member: owner } = arena;
const { db, config } = runtime;

export const member = await createTestMember(runtime);
export const admin = await createTestMember(runtime, "admin");
export const suspended = await createTestMember(runtime, "admin");
for (const account of [owner, member, admin, suspended]) await givePassword(runtime, account, PASSWORD);
await suspendMember(admin.context, { id: suspended.id, reason: "To be refused." });

/** A call to a model and an image, from a run's conversations. */
async function landmarksOf(runId: string) {
  const events = await readEvents(db, runId);
  const [image] = events.flatMap((event) => event.message?.images ?? []);
  return { seq: events.find((event) => event.message?.role === "assistant")?.seq, sha256: image.sha256 };
}

async function playBattle(isPrivate: boolean) {
  const file = (path: string, text: string) => ({ path, content: Buffer.from(text) });
  const { id } = await arena.run({
    task: taskOf(isPrivate),
    private: isPrivate,
    files: [file("notes.txt", "Notes")],
    skills: [file("tidy/SKILL.md", "---\nname: tidy\ndescription: Keeps things tidy.\n---\nBe tidy.")],
  });
  return { id, label: "A", number: "1", path: "notes.txt", ...(await landmarksOf(id)) };
}

async function startGame(isPrivate: boolean) {
  const tasks = taskLines(1, () => ({ prompt: taskOf(isPrivate), reference_files: ["notes.txt"] }));
  const fields = { private: isPrivate, title: taskOf(isPrivate) };
  return (await gamesIn(arena).post(["a"], { "tasks.jsonl": tasks, "notes.txt": "Notes" }, fields)).json();
}

async function playGame(isPrivate: boolean) {
  const { id, agents } = await gamesIn(arena).stopped(await startGame(isPrivate));
  return { id, seat: agents[0].seat, day: 1, of: "agent", path: "notes.txt", ...(await landmarksOf(id)) };
}

/** The owner runs it while it is an ordinary suite, since only an admin may run a holdout. */
async function playSuite(holdout: boolean) {
  const name = holdout ? "held" : "open";
  const scenario = wordScenario("page", { prompt: taskOf(holdout) });
  config.suites[name] = {
    path: await writeSuite(await createTestFolder(), { page: scenario }),
    holdout: false,
  };
  const { id } = await startRun(owner.context, { suite: name, model: "lab/a", trials: 1 });
  await Array.fromAsync(followRun(owner.context, { id, signal: new AbortController().signal }));
  const [trial] = (await getRun(owner.context, { id })).scenarios[0].trials;
  config.suites[name].holdout = holdout;
  return {
    suite: { name, suite: name },
    run: { id, runs: `${id},${id}` },
    trial: { id: trial.id, path: "notes.txt", ...(await landmarksOf(trial.id)) },
  };
}

async function playAll(isPrivate: boolean) {
  const [battle, game, suite] = await Promise.all([
    playBattle(isPrivate),
    playGame(isPrivate),
    playSuite(isPrivate),
  ]);
  return { battle, game, ...suite };
}

// Once it has stopped, nothing changes but by a call from the table.
const worker = await startWorker(runtime);
const [open, closed] = await Promise.all([playAll(false), playAll(true)]).finally(() => worker.stop());

/** The owner's things that were really played to their end. */
export const played = (isPrivate: boolean) => (isPrivate ? closed : open);
