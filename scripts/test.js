// Runs a tier of tests: the heavy one after `--heavy`, and otherwise the everyday one. Given more arguments, it runs
// only Playwright if they name an e2e folder, and only vitest if not.
import { runAloud } from "./setup/child.js";

const args = process.argv.slice(2);
const isHeavy = args[0] === "--heavy" && Boolean(args.shift());
const configOf = (/** @type {string} */ tool) => (isHeavy ? ["--config", `${tool}.heavy.config.ts`] : []);

const VITEST = ["vitest", "run", ...configOf("vitest")];
const PLAYWRIGHT = ["playwright", "test", ...configOf("playwright")];
const chosen = args.some((arg) => arg.includes("e2e")) ? PLAYWRIGHT : VITEST;

for (const runner of args.length > 0 ? [chosen] : [VITEST, PLAYWRIGHT]) {
  const status = await runAloud([...runner, ...args], { variables: { TEST_BUILT: "1" } });
  if (status !== 0) process.exit(status);
}
