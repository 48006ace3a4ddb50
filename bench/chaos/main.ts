// Battles on three real workers, while they and Postgres are killed with -9 and the provider fails a tenth of its calls.
// Usage: npm run chaos [-- --battles 200 --seed 1]
import { Command } from "commander";
import { numberIn } from "#server/cli/arguments.ts";
import { tell } from "#server/cli/output.ts";
import { reportChecks } from "../ranking/checks.ts";
import { checkChaos } from "./checks.ts";
import { runChaos } from "./run.ts";

const { battles, seed } = new Command("npm run chaos --")
  .option("--battles <n>", "battles to play", numberIn({ min: 1, max: 10_000, whole: true }), 200)
  .option("--seed <n>", "of the kills and the failures", numberIn({ min: 0, max: 1e8, whole: true }), 1)
  .parse()
  .opts<{ battles: number; seed: number }>();

const startedAt = performance.now();
const { checks, notes } = checkChaos(await runChaos({ battles, seed, tell }));
reportChecks(checks);
console.log(`\n${notes.join("\n")}`);
console.log(`Seed ${seed}, in ${((performance.now() - startedAt) / 1000).toFixed(0)} s.`);
