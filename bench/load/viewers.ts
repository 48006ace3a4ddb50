// A thread of viewers, who ask of the server what the pages' own code asks from a browser.
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { changesBattle, waitBeforeAsking } from "#lib/transcript/crowd.ts";
import { historyPath, listen, load, procedure, type Server, submit } from "./client.ts";

export type Audience = { server: Server; viewers: number; steps: number };

/** Since the last time that they were asked for. */
export type Sightings = {
  delaysMs: number[];
  /** How many streams were open and had been sent something, each second. */
  open: number[];
  missed: number;
  texts: number;
  requests: number;
  battles: number;
};

const BATTLES_AT_ONCE = 4;
const SHARE_ON_BOARDS = 0.2;
/** People do not all come, or move on to the next battle, in the same moment. */
const ARRIVING_MS = 10_000;

const { server, viewers, steps: battleSteps } = workerData as Audience;
const SHAPE = { models: 5, steps: battleSteps, seconds: 3 };
/** One who is between battles is no live viewer, so there are this many times as many people. */
const SPARE = 1 + ARRIVING_MS / (SHAPE.steps * SHAPE.seconds * 1000);

const nothingSeen = (): Sightings => ({
  delaysMs: [],
  open: [],
  missed: 0,
  texts: 0,
  requests: 0,
  battles: 0,
});
let seen = nothingSeen();
let open = 0;
setInterval(() => seen.open.push(open), 1000);

async function follow(path: string, onData: (data: string) => void): Promise<void> {
  let hasBegun = false;
  await listen(server.url + path, (data) => {
    if (!hasBegun) open++;
    hasBegun = true;
    onData(data);
  });
  if (hasBegun) open--;
}

function ask(path: string, init?: RequestInit): Promise<string> {
  seen.requests++;
  return load(server.url + path, init);
}

async function watchBattle(id: string): Promise<void> {
  await sleep(Math.random() * ARRIVING_MS);
  await ask(`/battles/${id}`);
  const cameAt = Date.now();
  let [crowd, seq] = [1, 0];
  let [willAsk, hasVotes, hasEnded] = [false, false, false];
  await follow(`/api/v1/battles/${id}/events?deltas=1&viewers=1`, (data) => {
    if (data.startsWith('{"type":"text.delta"')) return void seen.texts++;
    const event = JSON.parse(data);
    if (event.type === "stream.viewers") {
      crowd = event.count;
      return;
    }
    if (event.seq !== seq + 1) seen.missed++;
    seq = event.seq;
    hasEnded = event.type === "battle.ended";
    if (hasEnded && event.status !== "judged") throw new Error(`Battle ${id} is ${event.status}.`);
    // `at` is Postgres's clock as the worker stored the event. Earlier ones are replayed, and are no delay.
    const at = Date.parse(event.at);
    if (at >= cameAt) seen.delaysMs.push(Date.now() - at);
    if (willAsk || !changesBattle(event)) return;
    willAsk = true;
    void sleep(waitBeforeAsking(crowd, Math.random())).then(async () => {
      willAsk = false;
      await ask(procedure("battles.get", { id }));
      if (!hasEnded || hasVotes) return;
      hasVotes = true;
      await ask(procedure("votes.ofBattle", { id }));
    });
  });
  if (!hasEnded) seen.missed++;
}

/** The first battles are of different lengths, so that verdicts come evenly. */
async function watchBattles(place: number, count: number): Promise<void> {
  for (let steps = Math.ceil((SHAPE.steps * (place + 1)) / BATTLES_AT_ONCE); ; steps = SHAPE.steps) {
    const id = await submit(server, { ...SHAPE, steps });
    await Promise.all(Array.from({ length: count }, () => watchBattle(id)));
    seen.battles++;
  }
}

async function watchBoards(): Promise<void> {
  await sleep(Math.random() * ARRIVING_MS);
  let shown: string | undefined;
  await follow(procedure("boards.watch", {}), async (stamp) => {
    if (!stamp.startsWith('"')) return;
    const isChange = shown !== undefined;
    const isNewVerdict = shown?.split(":")[0] !== stamp.split(":")[0];
    shown = stamp;
    if (isChange) await ask("/?_rsc", { headers: { rsc: "1" } });
    if (isChange && isNewVerdict) await ask(historyPath());
  });
  throw new Error("The boards' stream ended.");
}

parentPort?.on("message", () => {
  parentPort?.postMessage(seen);
  seen = nothingSeen();
});

const onBoards = Math.ceil(viewers * SHARE_ON_BOARDS);
const onEachBattle = Math.ceil(((viewers - onBoards) * SPARE) / BATTLES_AT_ONCE);
await Promise.all([
  ...Array.from({ length: BATTLES_AT_ONCE }, (_, place) => watchBattles(place, onEachBattle)),
  ...Array.from({ length: onBoards }, watchBoards),
]);
