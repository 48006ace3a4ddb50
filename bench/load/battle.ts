import { max, median } from "simple-statistics";
import { tell } from "#server/cli/output.ts";
import type { Check } from "../ranking/checks.ts";
import { Arena, type Bench } from "./arena.ts";
import { play, requireWhole } from "./client.ts";
import { size, storedBytes } from "./sizes.ts";

const SHAPE = { models: 5, steps: 10, seconds: 0 };
const MOST_MS = 2000;

/** From before a battle is submitted until its viewer has its last event. The processes' first battle is told apart. */
export async function measureBattle(bench: Bench, rounds: number): Promise<Check[]> {
  const arena = await Arena.open(bench);
  const [server] = await Promise.all([arena.startServer(), arena.startWorker()]);
  async function timeOne(): Promise<number> {
    const startedAt = performance.now();
    const id = await play(server, SHAPE);
    const ms = performance.now() - startedAt;
    await requireWhole(server, id, SHAPE);
    return ms;
  }

  tell(`Timing ${rounds} battles…`);
  const first = await timeOne();
  const before = await storedBytes(arena.runtime.db);
  const times: number[] = [];
  while (times.length < rounds) times.push(await timeOne());
  const bytes = ((await storedBytes(arena.runtime.db)) - before) / rounds;

  const inMs = (ms: number): string => `${ms.toFixed(0)} ms`;
  return [
    {
      what: "A five-model, ten-step battle, median",
      measured: inMs(median(times)),
      target: `under ${MOST_MS} ms`,
      met: median(times) < MOST_MS,
    },
    size("The slowest", inMs(max(times))),
    size("The first after a start", inMs(first)),
    size("What each adds to the database", `${(bytes / 1024).toFixed(0)} KB`),
  ];
}
