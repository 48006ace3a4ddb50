import { get, type IncomingMessage } from "node:http";
import type { Battle } from "#lib/contracts/battle.ts";
import { type BattleShape, modelName, submissionOf } from "./players.ts";

export type Server = { url: string; token: string };

/** The whole body of an answer that must be a success. */
export async function load(url: string, init?: RequestInit): Promise<string> {
  const response = await fetch(url, init);
  const body = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${body.slice(0, 300)}`);
  return body;
}

export function procedure(name: string, input: object): string {
  return `/api/trpc/${name}?input=${encodeURIComponent(JSON.stringify(input))}`;
}

/** What the boards' page asks for its chart of the leaders over time. */
export function historyPath(): string {
  const models = Array.from({ length: 8 }, (_, index) => modelName(index));
  return procedure("boards.history", { kind: "performance", query: {}, models });
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function submit({ url, token }: Server, shape: BattleShape): Promise<string> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const body = JSON.stringify(submissionOf(shape));
  return JSON.parse(await load(`${url}/api/v1/battles`, { method: "POST", headers, body })).id;
}

/** Submits a battle and follows it to its end. */
export async function play(server: Server, shape: BattleShape): Promise<string> {
  const id = await submit(server, shape);
  await load(`${server.url}/api/v1/battles/${id}/events`);
  return id;
}

/** A quick battle proves nothing unless all of its work was done. */
export async function requireWhole({ url }: Server, id: string, shape: BattleShape): Promise<void> {
  const { status, cause, entries }: Battle = JSON.parse(await load(`${url}/api/v1/battles/${id}`));
  if (status === "judged" && entries.every(({ steps, quality }) => steps === shape.steps && quality)) return;
  throw new Error(
    `Battle ${id} is ${status}, and not every entry did its ${shape.steps} steps. ${cause ?? ""}`,
  );
}

/** Calls `onData` with each server-sent event's data. It uses `node:http`, which costs the machine less than `fetch`. */
export async function listen(url: string, onData: (data: string) => void): Promise<void> {
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    get(url, resolve).on("error", reject),
  );
  if (response.statusCode !== 200) throw new Error(`${url} answered ${response.statusCode}.`);
  let unfinished = "";
  response.setEncoding("utf8").on("data", (text: string) => {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) if (line.startsWith("data: ")) onData(line.slice("data: ".length));
  });
  await new Promise((resolve, reject) => response.on("end", resolve).on("error", reject));
}
