import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { isNull } from "drizzle-orm";
import { mean, quantile } from "simple-statistics";
import { battles } from "#db/schema/battle.ts";
import { formatCount, formatPercent } from "#lib/display/number.ts";
import { formatTable, tell } from "#server/cli/output.ts";
import { stopBattle } from "#server/services/battles/cancel.ts";
import type { Check } from "../ranking/checks.ts";
import { Arena, type Bench, type Process } from "./arena.ts";
import { historyPath, load, play, type Server, timed } from "./client.ts";
import { PAGES, type Page } from "./pages.ts";
import { storeBattles, storeResults } from "./seed.ts";
import { busySeconds, sandboxMb, size } from "./sizes.ts";
import type { Audience, Sightings } from "./viewers.ts";

export type CrowdOptions = {
  battles: number;
  models: number;
  viewers: number;
  steps: number;
  seconds: number;
  home?: string;
};

const MOST_TIMES_EMPTY = 3;
const MOST_DELAY_MS = 250;
const WARM_UP_ROUNDS = 10;
/** Between views. With none, the timing alone would take a whole core. */
const PAUSE_MS = 40;
const QUIET_ROUNDS = 30;
/** The crowd has come once it has been all there for this long. */
const SETTLED_MS = 3000;
const MOST_ARRIVAL_MS = 120_000;
const SHOWN_BATTLE = { models: 5, steps: 10, seconds: 0 };

type Site = { url: string; battleId: string };
type Timed = { page: Page; full: number[]; empty: number[] };

/** Pages and events on a full arena with a crowd watching, beside the same pages on an empty one. */
export async function measureCrowd(bench: Bench, options: CrowdOptions): Promise<Check[]> {
  const empty = await Arena.open(bench);
  const lone = await Arena.open(bench);
  const full = await Arena.open(bench, options.home);
  const { server, worker, battleId } = await fill(full, options);
  const [emptyServer, loneServer, loneWorker] = [
    await empty.startServer(),
    await lone.startServer(),
    await lone.startWorker(),
  ];
  const loneSite = { url: loneServer.url, battleId: await play(loneServer, SHOWN_BATTLE) };
  await loneWorker.cli.stop();

  const visit = ({ url, battleId: id }: Site, { path }: Page): Promise<number> =>
    timed(() => load(url + path.replace(":id", id)));
  const visitEmpty = (page: Page): Promise<number> =>
    visit(page.needsBattle ? loneSite : { url: emptyServer.url, battleId: "" }, page);
  /** The two arenas take turns, so that whatever else the machine is doing falls on both alike. */
  async function timePages(goOn: (round: number) => boolean, pauseMs = 0): Promise<Timed[]> {
    const times = PAGES.map((page): Timed => ({ page, full: [], empty: [] }));
    for (let round = 0; goOn(round); round++) {
      for (const { page, ...into } of times) {
        into.empty.push(await visitEmpty(page));
        await sleep(pauseMs);
        into.full.push(await visit({ url: server.url, battleId }, page));
        await sleep(pauseMs);
      }
    }
    return times;
  }

  tell("Warming up…");
  const first = await timePages((round) => round < WARM_UP_ROUNDS);
  // A process's first refit reads and packs every result, and so does its first history.
  await play(server, SHOWN_BATTLE);
  await timePages((round) => round < 1);
  await load(server.url + historyPath());
  tell(`Measuring for ${options.seconds} s with ${options.viewers} viewers…`);
  const crowd = startCrowd(bench, {
    server: { url: server.url, token: server.token },
    viewers: options.viewers,
    steps: options.steps,
  });
  const arrivalMs = await timed(() => waitForAll(crowd, options.viewers));
  const began = { at: performance.now(), busy: busySeconds(server) };
  const seconds = (): number => (performance.now() - began.at) / 1000;
  const times = await timePages(() => seconds() < options.seconds, PAUSE_MS);
  const seen = await crowd.sightings();
  const sizes = [
    size("For the whole crowd to come and settle", `${(arrivalMs / 1000).toFixed(0)} s`),
    size(
      "The server's share of a core, pages included",
      formatPercent((busySeconds(server) - began.busy) / seconds()),
    ),
    size("A sandbox's memory", `${sandboxMb(worker).toFixed(0)} MB`),
    size("An empty arena's server, resident", `${(await emptyServer.weigh()).rssMb.toFixed(0)} MB`),
    size("The full arena's server, resident", `${(await server.weigh()).rssMb.toFixed(0)} MB`),
    size("Its worker, resident", `${(await worker.weigh()).rssMb.toFixed(0)} MB`),
  ];

  tell("Timing the empty arena with nothing else running…");
  await crowd.leave();
  await Promise.all([server, worker].map(({ cli }) => cli.stop("SIGINT")));
  const quiet = PAGES.map((): number[] => []);
  for (let round = 0; round < QUIET_ROUNDS; round++) {
    for (const [index, page] of PAGES.entries()) quiet[index]?.push(await visitEmpty(page));
  }

  printPages(times, first, quiet);
  console.log(
    `\nMeanwhile ${seen.battles} battles ended. Viewers got ${formatCount(seen.delaysMs.length)} events and ` +
      `${formatCount(seen.texts)} pieces of text, and made ${formatCount(seen.requests)} requests.\n`,
  );
  return [
    atLeast("Battles stored", await full.runtime.db.$count(battles), options.battles),
    atLeast("Live viewers, on average", mean(seen.open), options.viewers),
    atLeast("Verdicts meanwhile", seen.battles, 1),
    ...checkPages(times),
    ...checkEvents(seen),
    ...sizes,
  ];
}

/** A kept home is filled only once. Its oldest battle is the one that really ran. */
async function fill(
  arena: Arena,
  options: CrowdOptions,
): Promise<{ server: Process & Server; worker: Process; battleId: string }> {
  const { db } = arena.runtime;
  const [kept] = await db.select({ id: battles.id }).from(battles).orderBy(battles.number).limit(1);
  if (!kept) tell(`Storing ${formatCount(options.battles)} battles…`);
  if (!kept) await storeResults(db, options.battles, options.models);
  // The last run's battles would start again, beside this one's.
  await db.transaction(async (tx) => {
    for (const left of await tx.select().from(battles).where(isNull(battles.endedAt)))
      await stopBattle(tx, left);
  });
  const [server, worker] = await Promise.all([arena.startServer(), arena.startWorker("--concurrency", "24")]);
  const battleId = kept?.id ?? (await play(server, SHOWN_BATTLE));
  if (!kept) await storeBattles(db, battleId);
  return { server, worker, battleId };
}

type Crowd = { sightings(): Promise<Sightings>; leave(): Promise<unknown> };

function startCrowd({ defer }: Bench, audience: Audience): Crowd {
  const thread = new Worker(new URL("./viewers.ts", import.meta.url), { workerData: audience });
  const failed = once(thread, "error").then(([error]) => Promise.reject(error));
  failed.catch(() => {});
  const leave = (): Promise<unknown> => thread.terminate();
  defer(leave);
  return {
    leave,
    sightings() {
      thread.postMessage("report");
      return Promise.race([failed, once(thread, "message").then(([seen]) => seen)]);
    },
  };
}

async function waitForAll(crowd: Crowd, viewers: number): Promise<void> {
  for (let waited = 0; waited < MOST_ARRIVAL_MS; waited += SETTLED_MS) {
    await sleep(SETTLED_MS);
    const { open } = await crowd.sightings();
    if (open.length > 0 && open.every((count) => count >= viewers)) return;
  }
  throw new Error(`${viewers} viewers were never all there at once.`);
}

function printPages(times: readonly Timed[], first: readonly Timed[], quiet: readonly number[][]): void {
  const titles = ["Quiet: p95", "Empty: median", "p95", "Full: median", "p95", "slowest", "first view"];
  const rows = times.map(({ page, empty, full }, index) => {
    const figures = [
      quantile(quiet[index] ?? [], 0.95),
      ...quantile(empty, [0.5, 0.95]),
      ...quantile(full, [0.5, 0.95, 1]),
      first[index]?.full[0] ?? 0,
    ];
    return [page.name, ...figures.map((ms) => ms.toFixed(1))];
  });
  const columns = titles.map((title) => ({ title, align: "right" as const }));
  console.log(
    formatTable([{ title: `Milliseconds, over ${times[0]?.full.length} views` }, ...columns], rows),
  );
}

/** The other figures mean nothing unless the load was really there. */
function atLeast(what: string, measured: number, least: number): Check {
  return {
    what,
    measured: formatCount(measured),
    target: `at least ${formatCount(least)}`,
    met: measured >= least,
  };
}

/** One page has too few views for a steady p95, so that is taken of them all. Its median shows a page that is slow. */
function checkPages(times: readonly Timed[]): Check[] {
  const all = { full: times.flatMap(({ full }) => full), empty: times.flatMap(({ empty }) => empty) };
  const ratios = times.map(({ full, empty }) => quantile(full, 0.95) / quantile(empty, 0.95));
  return [
    checkRatio("p95 of all pages", all, 0.95),
    size("The worst page's own p95", `${Math.max(...ratios).toFixed(1)} ×`),
    ...times.map((timed) => checkRatio(`Median of ${timed.page.name}`, timed, 0.5)),
  ];
}

function checkRatio(what: string, views: Omit<Timed, "page">, share: number): Check {
  const [full, empty] = [quantile(views.full, share), quantile(views.empty, share)];
  return {
    what,
    measured: `${full.toFixed(0)} ms, ${(full / empty).toFixed(1)} ×`,
    target: `at most ${MOST_TIMES_EMPTY} × empty`,
    met: full / empty <= MOST_TIMES_EMPTY,
  };
}

function checkEvents({ delaysMs, missed }: Sightings): Check[] {
  const p95 = quantile(delaysMs, 0.95);
  const target = `at most ${MOST_DELAY_MS} ms`;
  return [
    {
      what: "p95 from an event to a viewer",
      measured: `${p95.toFixed(0)} ms`,
      target,
      met: p95 <= MOST_DELAY_MS,
    },
    { what: "Events lost or out of order", measured: String(missed), target: "none", met: missed === 0 },
  ];
}
