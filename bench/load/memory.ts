import { setTimeout as sleep } from "node:timers/promises";
import { linearRegression, mean } from "simple-statistics";
import { formatCount } from "#lib/display/number.ts";
import { formatTable, tell } from "#server/cli/output.ts";
import type { Check } from "../ranking/checks.ts";
import { Arena, type Bench, type Process, type Weight } from "./arena.ts";
import { load, play, requireWhole } from "./client.ts";
import { size } from "./sizes.ts";

const SHAPE = { models: 2, steps: 2, seconds: 0 };
const AT_ONCE = 4;
const WEIGHINGS = 10;
/** Until then code is still being compiled, and pools are still filling. */
const WARM_UP_WEIGHINGS = 2;
/** For the last sandbox to close, and the last refit to end. */
const SETTLE_MS = 500;

/** Flat is a fitted line that rises by no more than this share of the mean, over the battles after the warm-up. */
const MEASURES: { key: keyof Weight; name: string; mostRise: number }[] = [
  { key: "heapMb", name: "MB of heap", mostRise: 0.1 },
  { key: "rssMb", name: "MB resident", mostRise: 0.1 },
  { key: "descriptors", name: "open files and sockets", mostRise: 0.1 },
  { key: "children", name: "child processes", mostRise: 0 },
];

type Weighed = { name: string; process: Process; weights: Weight[] };

/** Each battle is submitted, followed and viewed through the server, and worked in real sandboxes by the worker. */
export async function measureMemory(bench: Bench, battles: number): Promise<Check[]> {
  const arena = await Arena.open(bench);
  const [server, worker] = await Promise.all([arena.startServer(), arena.startWorker()]);
  const weighed: Weighed[] = [
    { name: "Server", process: server, weights: [] },
    { name: "Worker", process: worker, weights: [] },
  ];

  const each = Math.ceil(battles / WEIGHINGS);
  const startedAt = performance.now();
  for (let weighing = 1; weighing <= WEIGHINGS; weighing++) {
    let left = each;
    async function playSome(): Promise<void> {
      while (left-- > 0) {
        const id = await play(server, SHAPE);
        await Promise.all([requireWhole(server, id, SHAPE), load(`${server.url}/battles/${id}`)]);
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, playSome));
    await load(server.url);
    await sleep(SETTLE_MS);
    for (const { process, weights } of weighed) weights.push(await process.weigh());
    tell(`${formatCount(weighing * each)} battles have run.`);
  }
  const minutes = (performance.now() - startedAt) / 60_000;

  printWeights(weighed, each);
  const rate = size("Two-model, two-step battles a minute", ((each * WEIGHINGS) / minutes).toFixed(0));
  return [...weighed.flatMap(checkFlat), rate];
}

function printWeights(weighed: readonly Weighed[], each: number): void {
  const columns = Array.from({ length: WEIGHINGS }, (_, index) => ({
    title: formatCount((index + 1) * each),
    align: "right" as const,
  }));
  const rows = weighed.flatMap(({ name, weights }) =>
    MEASURES.map((measure) => [
      `${name}, ${measure.name}`,
      ...weights.map((weight) => weight[measure.key].toFixed(0)),
    ]),
  );
  console.log(`${formatTable([{ title: "After battles" }, ...columns], rows)}\n`);
}

function checkFlat({ name, weights }: Weighed): Check[] {
  return MEASURES.map(({ key, name: measure, mostRise }) => {
    const values = weights.slice(WARM_UP_WEIGHINGS - 1).map((weight) => weight[key]);
    const rise = linearRegression(values.map((value, index) => [index, value])).m * (values.length - 1);
    const most = mostRise * mean(values);
    return {
      what: `${name}'s rise in ${measure}`,
      measured: rise.toFixed(1),
      target: `at most ${most.toFixed(1)}`,
      met: rise <= most,
    };
  });
}
