// How the built site and a separate worker hold up under load. docs/operations.md has the method.
import { availableParallelism, loadavg } from "node:os";
import { Argument, Command } from "commander";
import { plural } from "#lib/display/number.ts";
import { numberIn } from "#server/cli/arguments.ts";
import { type Check, reportChecks } from "../ranking/checks.ts";
import type { Bench } from "./arena.ts";
import { measureBattle } from "./battle.ts";
import { type CrowdOptions, measureCrowd } from "./crowd.ts";
import { measureMemory } from "./memory.ts";
import { startPlayers } from "./players.ts";

type Options = CrowdOptions & { played: number; rounds: number };

const PARTS: Record<string, (bench: Bench, options: Options) => Promise<Check[]>> = {
  battle: (bench, { rounds }) => measureBattle(bench, rounds),
  crowd: measureCrowd,
  memory: (bench, { played }) => measureMemory(bench, played),
};

const atLeast = (min: number): ((text: string) => number) => numberIn({ min, whole: true });

const command = new Command("npm run bench:load --")
  .addArgument(new Argument("[parts...]", "all unless named").choices(Object.keys(PARTS)))
  .option("--battles <n>", "crowd: battles stored", atLeast(1), 100_000)
  .option("--models <n>", "crowd: models on the boards", atLeast(5), 100)
  .option("--viewers <n>", "crowd: live viewers", atLeast(4), 500)
  .option("--steps <n>", "crowd: steps of 3 s in each watched entry", atLeast(20), 60)
  .option("--seconds <n>", "crowd: how long to measure", atLeast(1), 135)
  .option("--home <folder>", "crowd: keep the full arena here, and use it again if it is there")
  .option("--played <n>", "memory: battles to run", atLeast(10), 1000)
  .option("--rounds <n>", "battle: battles to time", atLeast(1), 10)
  .parse();

console.log(
  `${plural(availableParallelism(), "core")}, with a load of ${loadavg()[0]?.toFixed(1)} before starting\n`,
);
for (const [name, measure] of Object.entries(PARTS)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  const { config, close } = await startPlayers();
  const closers: (() => Promise<unknown>)[] = [close];
  try {
    reportChecks(
      await measure({ config, defer: (closer) => closers.unshift(closer) }, command.opts<Options>()),
    );
    console.log();
  } finally {
    for (const closer of closers) await closer();
  }
}
