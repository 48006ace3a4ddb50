import { setTimeout as sleep } from "node:timers/promises";
import { type Economy, economyRequestSchema } from "#lib/contracts/economy.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { plural } from "#lib/display/number.ts";
import { MeleeError } from "#lib/errors.ts";
import { readEnv } from "../../env.ts";
import { type Context, OPERATOR } from "../../services/context.ts";
import { getEconomy } from "../../services/economy/get.ts";
import { listEconomies } from "../../services/economy/list.ts";
import { readNamedTasks } from "../../services/economy/read-tasks.ts";
import { resumeEconomy } from "../../services/economy/resume.ts";
import { startEconomy } from "../../services/economy/start.ts";
import { cancelEconomy, pauseEconomy } from "../../services/economy/stop.ts";
import { withRuntime } from "../../services/open-runtime.ts";
import { printable, printResult, tell } from "../output.ts";
import { withOwnJobs } from "../own-jobs.ts";
import { describeEconomies, describeEconomy, newsOf } from "./report.ts";

const LOOK_EVERY_MS = 500;

type Printing = { json?: boolean };

export type RunOptions = Printing & {
  tasks?: string;
  values?: string;
  model?: string[];
  judge: string;
  days?: number;
  balance?: number;
  threshold?: number;
  title?: string;
  private?: boolean;
};

export async function run(options: RunOptions): Promise<void> {
  const request = parseInput(economyRequestSchema, {
    ...options,
    models: options.model ?? [],
    balanceUsd: options.balance,
  });
  const set = await readNamedTasks(readEnv(), options);
  const { length } = set.tasks;
  if ((request.days ?? 0) > length)
    tell(`Each day takes a new task, so the game ends after ${plural(length, "day")}.`);
  const unvalued = set.tasks.slice(0, request.days).filter(({ value }) => value === null).length;
  if (unvalued > 0)
    tell(`The judge will estimate the value of ${plural(unvalued, "task")}. --values gives real ones.`);

  const onTask = (done: number, of: number): void => {
    if (done % 10 === 0) tell(`Stored the files of ${done} of ${of} tasks.`);
  };
  await play(
    (context, queue, signal) => startEconomy(context, request, set, { queue, signal, onTask }),
    options,
  );
}

export function resume(id: string, options: Printing): Promise<void> {
  return play(async (context, queue) => resumeEconomy(context, await named(context, id), { queue }), options);
}

const ACTS = { show: getEconomy, pause: pauseEconomy, cancel: cancelEconomy };

export async function act(name: keyof typeof ACTS, id: string, options: Printing): Promise<void> {
  const economy = await asOperator(async (context) => ACTS[name](context, await named(context, id)));
  printResult(economy, options, describeEconomy);
}

export async function list(options: Printing): Promise<void> {
  printResult({ economies: await asOperator(listEconomies) }, options, describeEconomies);
}

export function asOperator<Result>(command: (context: Context) => Promise<Result>): Promise<Result> {
  return withRuntime((runtime) => command({ ...runtime, viewer: OPERATOR }));
}

export async function named(context: Context, start: string): Promise<{ id: string }> {
  // Every id starts with nothing, which is what a script's unset variable gives.
  if (start === "")
    throw new MeleeError("bad_input", "Give the economy's id. `melee economy list` shows them.");
  const found = (await listEconomies(context)).filter(({ id }) => id.startsWith(start));
  if (found.length > 1)
    throw new MeleeError("bad_input", `Several economies' ids start with "${start}". Give more of it.`);
  return { id: found[0]?.id ?? start };
}

/** Works an economy's jobs until it stops, tells of each day as it ends, and prints the board. */
export async function play(
  start: (context: Context, queue: string, signal: AbortSignal) => Promise<Economy>,
  options: Printing,
): Promise<void> {
  const ended = await withOwnJobs(async (context, { queue, signal }) => {
    let economy = await start(context, queue, signal);
    tell(printable(`${economy.title}: ${economy.id}`));
    while (economy.status === "running") {
      await sleep(LOOK_EVERY_MS);
      const before = economy;
      economy = await (signal.aborted ? pauseEconomy : getEconomy)(context, economy);
      for (const line of newsOf(before, economy)) tell(printable(line));
    }
    return economy;
  });
  if (options.json && ended.cause) tell(printable(ended.cause));
  printResult(ended, options, describeEconomy);
  if (ended.status !== "finished") process.exitCode = 1;
}
