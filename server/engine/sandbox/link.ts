import type { Duplex } from "node:stream";
import { messageOf } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { MAX_TIMER_MS, type Request } from "./protocol.ts";
import { FileError, SandboxError } from "./sandbox.ts";
import { writeRecord } from "./stream/records.ts";
import { Session } from "./stream/session.ts";

/** All that a back end provides: a running guest agent's stream, and the way to end it. */
export type Machine = {
  stream: Duplex;
  /** The last that it wrote outside the stream, to explain a failure. */
  log(): string;
  /** Resolves when nothing of it is left. It never throws. */
  stop(): Promise<void>;
};

/** The guest agent was killed, and another took its place. Files are intact; processes are gone. */
export class Interrupted extends SandboxError {}

/** The host's end of the stream. Nothing that comes from the guest is trusted, not even to come. */
export class GuestLink {
  readonly #machine: Machine;
  readonly #session: Session;
  readonly #greeting = Promise.withResolvers<void>();
  #lost: SandboxError | undefined;
  #stopped: Promise<void> | undefined;
  onProxyConnection: ((connection: Duplex) => void) | undefined;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#greeting.promise.catch(() => {});
    this.#session = new Session(machine.stream, "host", {
      onHello: () => this.greet(),
      onChannel: (channel) => (this.onProxyConnection ? this.onProxyConnection(channel) : channel.destroy()),
      onGarbage: () => this.#session.busy && this.greet(),
    });
    const ended = (): void => this.fail("The sandbox stopped.");
    machine.stream.on("error", ended).on("end", ended).on("close", ended);
  }

  get alive(): boolean {
    return this.#lost === undefined;
  }

  /** Both sides forget every channel, and begin again. */
  greet(): void {
    this.#session.failChannels(new Interrupted("The sandbox's processes were killed from inside it."));
    this.#session.sayHello();
    this.#greeting.resolve();
  }

  async ready(seconds: number, signal?: AbortSignal): Promise<void> {
    const timer = this.#deadline(seconds, `The sandbox did not start within ${seconds} seconds.`);
    const abort = (): void => this.fail("The start of the sandbox was cancelled.");
    signal?.addEventListener("abort", abort);
    if (signal?.aborted) abort();
    try {
      await this.#greeting.promise;
    } catch (error) {
      await this.close();
      signal?.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Sends a request, and lets `converse` do the rest. A guest that takes longer than `seconds` is lost. */
  async call<Result>(
    request: Request,
    seconds: number,
    converse: (channel: Duplex) => Promise<Result>,
  ): Promise<Result> {
    if (this.#lost) throw this.#lost;
    const channel = this.#session.open();
    const timer = this.#deadline(seconds, "The sandbox stopped answering.");
    try {
      await writeRecord(channel, request);
      const result = await converse(channel);
      if (request.op !== "connect") channel.end().resume();
      return result;
    } catch (error) {
      channel.destroy();
      if (error instanceof FileError || error instanceof SandboxError) throw error;
      const message = `A request to the sandbox failed: ${messageOf(error)}`;
      throw storageFaultIn(error) ?? new SandboxError(message, { cause: error });
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    this.fail("The sandbox is closed.");
    await this.#stopped;
  }

  #deadline(seconds: number, message: string): NodeJS.Timeout {
    return setTimeout(() => this.fail(message), Math.min(seconds * 1000, MAX_TIMER_MS));
  }

  /** Ends the sandbox. Every request, now or later, fails with `message`. */
  fail(message: string): void {
    if (this.#lost) return;
    this.#lost = new SandboxError(`${message} ${this.#machine.log()}`.trim());
    this.#session.failChannels(this.#lost);
    this.#greeting.reject(this.#lost);
    this.#stopped = this.#machine.stop();
  }
}
