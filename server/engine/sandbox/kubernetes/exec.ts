import { once } from "node:events";
import { PassThrough, type Readable, Writable } from "node:stream";
import type { V1Status } from "@kubernetes/client-node";
import type { ClientOptions } from "ws";
import { ANSWER_MS, type Cluster, refusalIn } from "./cluster.ts";
import { CONTAINERS } from "./pod.ts";

/** The first byte of each message says which stream it is of. Only this version can close the input. */
const PROTOCOL = "v5.channel.k8s.io";
const STREAMS = { input: 0, output: 1, errors: 2, status: 3, close: 255 };

export type Command = {
  input: Writable;
  output: Readable;
  /** Resolves when the connection has closed: with how the command ended, if that was told. */
  ended: Promise<V1Status | undefined>;
  disconnect(): void;
};

/** Runs a command in a pod's relay container. The library's own way has no back pressure and no deadline. */
export async function execInRelay(
  cluster: Cluster,
  pod: string,
  command: string[],
  onErrors: (text: Buffer) => void,
): Promise<Command> {
  const { WebSocket } = await import("ws");
  const query = new URLSearchParams({ container: CONTAINERS.relay, stdin: "1", stdout: "1", stderr: "1" });
  for (const word of command) query.append("command", word);
  const socket = new WebSocket(`${cluster.server}${cluster.pods}/${pod}/exec?${query}`, PROTOCOL, {
    ...((await cluster.credentials()) as ClientOptions),
    handshakeTimeout: ANSWER_MS,
    perMessageDeflate: false,
  });

  const output = new PassThrough();
  let status: V1Status | undefined;
  socket.on("message", (message: Buffer) => {
    const content = message.subarray(1);
    if (message[0] === STREAMS.output) output.write(content);
    if (message[0] === STREAMS.errors) onErrors(content);
    if (message[0] === STREAMS.status) status = parseStatus(content) ?? status;
  });
  const ended = new Promise<V1Status | undefined>((resolve) => socket.once("close", () => resolve(status)));
  socket.on("error", () => {});
  socket.once("unexpected-response", async (_request, response) => {
    socket.emit("error", await refusalIn(response));
    socket.terminate();
  });
  await once(socket, "open");

  const input = new Writable({
    write: (chunk, _encoding, done) => socket.send(Buffer.concat([Buffer.of(STREAMS.input), chunk]), done),
    final: (done) => socket.send(Buffer.of(STREAMS.close, STREAMS.input), done),
  });
  return { input, output, ended, disconnect: () => socket.terminate() };
}

function parseStatus(content: Buffer): V1Status | undefined {
  try {
    return JSON.parse(content.toString());
  } catch {
    return undefined;
  }
}
