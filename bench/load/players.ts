import { CATEGORIES } from "#lib/contracts/verdict.ts";
import {
  call,
  fairJudge,
  type Script,
  say,
  startScriptedProvider,
} from "#tests/support/scripted-provider.ts";

export const modelName = (index: number): string => `lab/model-${index + 1}`;
export const JUDGE = "lab/judge";

/** `steps` counts calls to the model: each but the last runs a command. Each takes `seconds`, and is streamed. */
export type BattleShape = { models: number; steps: number; seconds: number };

const THOUGHT =
  "I will add a line to the tally, then count the lines, to see how far the work has come. ".repeat(3);

/** The shape travels in the task, so that one provider plays every kind of battle. Its end makes the task a new one. */
export function submissionOf({ models, steps, seconds }: BattleShape): object {
  return {
    task: `Keep a tally for ${steps} steps of ${seconds} seconds. ${crypto.randomUUID()}`,
    models: Array.from({ length: models }, (_, index) => modelName(index)),
    judge: JUDGE,
  };
}

function contestant(index: number): Script {
  return ({ task, step }) => {
    const [steps = 1, pace = 0] = /(\d+) steps of (\d+)/.exec(task)?.slice(1).map(Number) ?? [];
    // Real models do not keep in step.
    const seconds = pace * (0.8 + 0.4 * Math.random());
    if (step >= steps - 1) return { ...say(`The tally is done. ${9 - index}`), seconds };
    const command = `echo ${step} >> tally.txt; wc -l < tally.txt`;
    return { ...call("exec", { command }), text: THOUGHT, seconds };
  };
}

/** The judge looks at each entry's file in its sandbox, and gives 0 to one that has none. */
const judge = fairJudge({
  command: ({ path }) => `cat ${path}/tally.txt`,
  quality: ({ answer }, output) => (output.startsWith("0") ? Number(answer?.at(-1)) : 0),
  categories: CATEGORIES.slice(0, 2),
});

/** Five priced contestants and a judge, so that every call is metered, under caps that never bind. */
export async function startPlayers(): Promise<{ config: object; close(): Promise<void> }> {
  const contestants = Array.from({ length: 5 }, (_, index) => [`model-${index + 1}`, contestant(index)]);
  const provider = await startScriptedProvider({ ...Object.fromEntries(contestants), judge });
  const limits = { dailyUsd: 100_000, memberDailyUsd: 100_000 };
  return { config: { ...provider.config(), limits }, close: provider.close };
}
