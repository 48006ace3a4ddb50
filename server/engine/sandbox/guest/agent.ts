/** The one program that the host talks to inside a sandbox, over standard input and output. */

import { once } from "node:events";
import { connect, createServer, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { type GuestLimits, PROXY_PORT, RESTART_STATUS, type Request } from "../protocol.ts";
import { duplexOf } from "../stream/duplex.ts";
import { readRecord, writeRecord } from "../stream/records.ts";
import { Session } from "../stream/session.ts";
import { splice } from "../stream/splice.ts";
import { runCommand } from "./commands.ts";
import { copyOut } from "./copy-out.ts";
import { copyIn, readFile, reasonFor, writeFile } from "./files.ts";
import { watchMemory } from "./memory.ts";
import { Shells } from "./shell.ts";

const { GUEST_AGENT: _source, GUEST_LIMITS = "", ...environment } = process.env;
const limits: GuestLimits = JSON.parse(GUEST_LIMITS);
const shells = new Shells(environment, limits);

async function answer(channel: Duplex): Promise<void> {
  const request = (await readRecord(channel)) as Request;
  switch (request.op) {
    case "exec":
      return runCommand(channel, request, shells);
    case "read":
      return readFile(channel, request);
    case "write":
      return writeFile(channel, request);
    case "copyIn":
      return copyIn(channel, request);
    case "copyOut":
      return copyOut(channel);
    case "connect": {
      const socket = connect({ port: request.port, host: "127.0.0.1", allowHalfOpen: true, noDelay: true });
      await once(socket, "connect");
      await writeRecord(channel, {});
      return splice(channel, socket);
    }
  }
}

async function serve(channel: Duplex): Promise<void> {
  try {
    await answer(channel);
  } catch (error) {
    // This fails only if the host has gone from the channel, and then nobody is left to tell.
    await writeRecord(channel, { refused: reasonFor(error) }).catch(() => {});
  }
  channel.end().resume();
}

// Under this name, `pkill node` and `killall node` pass it by.
process.title = "supervisor";
// Node would open its debugger.
process.on("SIGUSR1", () => {});
process.on("uncaughtException", (error) => {
  console.error(error);
  process.exit(RESTART_STATUS);
});

process.stdin.on("end", () => process.exit(0));
// In a pod the stream is a TCP connection, which would hold small writes back.
if (process.stdout instanceof Socket) process.stdout.setNoDelay();

// What comes before the host's greeting was meant for an agent that has since been killed.
let greeted = false;
const session = new Session(duplexOf(process.stdin, process.stdout), "guest", {
  onHello() {
    greeted = true;
    session.failChannels(new Error("The host started afresh."));
  },
  onChannel: (channel) => (greeted ? serve(channel) : channel.destroy()),
  onGarbage() {},
});

if (limits.memoryMb) watchMemory(limits.memoryMb);
createServer({ allowHalfOpen: true, noDelay: true }, (socket) => splice(socket, session.open())).listen(
  PROXY_PORT,
  "127.0.0.1",
  () => {
    session.sayHello();
    shells.prepareNext();
  },
);
