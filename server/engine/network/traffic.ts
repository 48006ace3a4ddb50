import type { Socket } from "node:net";
import { Duplex } from "node:stream";

const MEGABYTE = 2 ** 20;

export type Connection = Duplex & Pick<Socket, "remoteAddress">;

/** What one attempt may send and receive, over all of its connections. */
export class Traffic {
  /** Ends a sentence about a host. */
  readonly reason: string;
  readonly #mostBytes: number;
  #bytes = 0;

  constructor(mostMb: number) {
    this.#mostBytes = mostMb * MEGABYTE;
    this.reason = `this task's ${mostMb} MB of network traffic are used up`;
  }

  get isUsedUp(): boolean {
    return this.#bytes > this.#mostBytes;
  }

  /** Says whether the bytes fit. Once some have not, none do. */
  spend(bytes: number): boolean {
    this.#bytes += bytes;
    return !this.isUsedUp;
  }

  renew(): void {
    this.#bytes = 0;
  }
}

/**
 * Passes on each chunk, either way, only if `allows` it. A socket's own counters would not do: they tell of bytes
 * that have gone already, and TLS reads a socket's handle with no event to say so.
 */
export function metered(socket: Socket, allows: (bytes: number) => boolean): Connection {
  const near = new Duplex({
    read: () => void socket.resume(),
    write: (chunk: Buffer, _, done) =>
      void (allows(chunk.length) ? socket.write(chunk, done) : near.destroy()),
    final: (done) => void socket.end(() => done()),
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });
  socket
    .on("data", (chunk: Buffer) => {
      if (!allows(chunk.length)) near.destroy();
      else if (!near.push(chunk)) socket.pause();
    })
    .on("end", () => near.push(null))
    .on("error", (error) => near.destroy(error))
    // After a clean end, what was received is still there to be read.
    .on("close", () => void (socket.readableEnded || near.destroy()));
  return Object.assign(near, { remoteAddress: socket.remoteAddress });
}
