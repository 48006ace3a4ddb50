import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { afterwards } from "../afterwards.ts";
import { anthropicWire } from "./anthropic.ts";
import { chatWire, openRouterWire } from "./chat.ts";
import { googleWire } from "./google.ts";
import { responsesWire } from "./responses.ts";
import type { Heard, Json, Turn, Wire } from "./wire.ts";

export const WIRES = [chatWire, openRouterWire, responsesWire, anthropicWire, googleWire];

type Received = Heard & { path: string; raw: string; body: Json; headers: Json };

/** A well-formed reply, or a function that answers in any way at all. */
export type Answer = Turn | ((response: ServerResponse) => unknown);

/** `end` is what happens after the frames: a proper end, a broken connection, or silence. */
export function stream(frames: string[], end: "end" | "break" | "stall" = "end") {
  return (response: ServerResponse) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(frames.join(""), () => end === "break" && response.destroy());
    if (end === "end") response.end();
  };
}

export function json(
  { status = 200, body }: { status?: number; body: Json },
  headers: Record<string, string> = {},
) {
  return (response: ServerResponse) => {
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(typeof body === "string" ? body : JSON.stringify(body, null, 2));
  };
}

/**
 * A provider on loopback, which gives the answers in turn and then repeats the last. `pages` answers
 * GET requests by path, and may be changed. It closes with the test.
 */
export async function startWire(wire: Wire, answers: Answer[] = [{ text: "OK" }]) {
  const calls: Received[] = [];
  const gets: { path: string; headers: Json }[] = [];
  const pages: Record<string, (response: ServerResponse) => unknown> = {};
  const notFound = json({ status: 404, body: { error: { message: "Not found" } } });
  const sockets = new Set<unknown>();

  const server = createServer(async (request, response) => {
    const { url = "", method, headers } = request;
    sockets.add(request.socket);
    const path = url.slice(wire.basePath.length);
    if (!url.startsWith(wire.basePath)) return notFound(response);
    if (method === "GET") {
      gets.push({ path, headers });
      return (pages[path.replace(/\?.*/, "")] ?? notFound)(response);
    }
    if (!wire.callPath.test(path)) return notFound(response);
    const raw = await readAll(request);
    const body = JSON.parse(raw);
    const answer = answers[calls.length] ?? answers.at(-1) ?? {};
    calls.push({ ...wire.hear(body, headers), path, raw, body, headers });
    return (typeof answer === "function" ? answer : stream(wire.frames(answer)))(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  afterwards(stop);

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, baseUrl: origin + wire.basePath, calls, gets, pages, sockets, stop };
}
