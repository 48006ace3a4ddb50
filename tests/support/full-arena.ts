import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getBattle } from "#server/services/battles/get.ts";
import { submitBattle } from "#server/services/battles/submit.ts";
import { importFile } from "#server/services/boards/import.ts";
import { OPERATOR } from "#server/services/context.ts";
import { getEconomy } from "#server/services/economy/get.ts";
import { readSentTasks } from "#server/services/economy/read-tasks.ts";
import { startEconomy } from "#server/services/economy/start.ts";
import { addProvider } from "#server/services/providers/add.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { getRun } from "#server/services/suites/get.ts";
import { startRun } from "#server/services/suites/start.ts";
import { createTestMember } from "./accounts.ts";
import { learns, readingJudge, taskLines, works } from "./economy.ts";
import { call, fairJudge, type Script, say, startScriptedProvider, steps } from "./scripted-provider.ts";
import { wordScenario, wordWriter, writeSuite } from "./suites.ts";

export const STORED_KEY = "sk-kept-in-the-database";

/** Text that COPY, JSON or a terminal could take for their own. */
const AWKWARD = "Tab\there, \\N and \\.\n\\.\r\n'); drop table battles; -- é 😀";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

export const LINE_UP = { models: ["lab/strong", "lab/weak"], judge: "lab/judge" };

/** Scripted models for battles, a suite and an economy, and the `melee.yaml` that offers them. */
export async function startLab(more: Record<string, Script> = {}) {
  const provider = await startScriptedProvider({
    strong: steps(
      call("exec", { command: `echo ${PIXEL} | base64 -d > dot.png; printf 'a\\0b' > out.bin; touch empty` }),
      call("read", { path: "dot.png" }),
      say(`${AWKWARD} \0 Done. 9`),
    ),
    weak: steps(call("write", { path: "out/report.md", content: AWKWARD }), say("Done. 4")),
    judge: fairJudge({ quality: ({ answer }) => Number(answer.at(-1)) }),
    mute: say("I would rather not."),
    writer: wordWriter((word) => word === "apple"),
    earner: works("4 4 3 3"),
    learner: learns,
    grader: readingJudge,
    ...more,
  });
  const config = { ...provider.config(), suites: { words: { path: "suites/words" } } };
  Object.assign(config.models["lab/strong"], { vision: true });
  return { ...provider, config };
}

export async function until<State>(read: () => Promise<State>, isReached: (state: State) => unknown) {
  for (;;) {
    const state = await read();
    if (isReached(state)) return state;
    await sleep(50);
  }
}

export const endOfBattle = (runtime: Runtime, id: string) =>
  until(
    () => getBattle({ ...runtime, viewer: OPERATOR }, { id }),
    ({ status }) => ["judged", "failed", "cancelled"].includes(status),
  );

export const textFile = (path: string, text: string) => ({ path, content: Buffer.from(text) });

/** Members, battles, a suite run, an economy, imported data and a stored key. It needs a worker, and `startLab`. */
export async function fillArena(runtime: Runtime) {
  const { home } = runtime.env;
  const admin = await createTestMember(runtime, "admin");
  const member = await createTestMember(runtime);
  await writeSuite(join(home, "suites/words"), { apple: wordScenario("apple"), pear: wordScenario("pear") });
  await mkdir(join(home, "agent"));
  await writeFile(join(home, "agent/run.sh"), "#!/bin/sh\n", { mode: 0o755 });
  await symlink("run.sh", join(home, "agent/start"));
  await writeFile(join(home, "league.jsonl"), '{"ranking":[["a"],["b","c"]]}\n{"ranking":[["b"],["a"]]}\n');

  const submit = (more: object) => submitBattle(member.context, { task: AWKWARD, ...LINE_UP, ...more });
  const [battle, secret] = await Promise.all([
    submit({ files: [textFile("data/in.csv", "a,b\n1,2\n")] }),
    submit({ task: "A private task.", private: true }),
  ]);
  const run = await startRun(admin.context, { suite: "words", model: "lab/writer", trials: 1 });
  const tasks = await readSentTasks(admin.context, { files: [textFile("tasks.jsonl", taskLines(1))] });
  const players = { models: ["lab/earner", "lab/learner"], judge: "lab/grader" };
  const economy = await startEconomy(admin.context, players, tasks);
  await importFile(admin.context, { name: "league", path: join(home, "league.jsonl"), onSkipped() {} });

  const hasEnded = ({ status }) => status !== "running";
  await Promise.all([
    endOfBattle(runtime, battle.id),
    endOfBattle(runtime, secret.id),
    until(() => getRun(admin.context, run), hasEnded),
    until(() => getEconomy(admin.context, economy), hasEnded),
  ]);
  const { baseUrl } = runtime.config.providers.lab;
  await addProvider(admin.context, { name: "stored", api: "openai-chat", baseUrl, apiKey: STORED_KEY });
  return { admin, member, battle };
}
