import { addAbortSignal, type Duplex } from "node:stream";
import { z } from "zod";
import { count, doneSchema, readAnswer } from "./answers.ts";
import { isSafePath, receiveFiles, sendFiles } from "./copy.ts";
import { GuestLink, Interrupted, type Machine } from "./link.ts";
import type { CommandEnd } from "./protocol.ts";
import { type ExecOptions, type ExecResult, FileError, type Sandbox, type StartOptions } from "./sandbox.ts";
import { readBytes, writeBytes } from "./stream/records.ts";

const DEFAULT_OUTPUT_BYTES = 50 * 1024;
const MAX_PATH_LENGTH = 4096;
/** Generous, since an emulated guest on a busy host is slow, and being late loses the sandbox. */
const PATIENCE_SECONDS = { request: 120, copy: 600 };

function killedWith(note: string): ExecResult {
  const output = { head: Buffer.from(`${note}\n`), omittedBytes: 0, tail: Buffer.alloc(0) };
  return { output, exitCode: null, signal: "SIGKILL", timedOut: false };
}

async function readResult(channel: Duplex, maxOutputBytes: number): Promise<ExecResult> {
  const schema: z.ZodType<CommandEnd> = z
    .object({
      exitCode: count(255).nullable(),
      signal: z
        .string()
        .regex(/^[A-Z0-9]{0,16}$/)
        .nullable(),
      timedOut: z.boolean(),
      headBytes: count(maxOutputBytes),
      omittedBytes: z.int().min(0),
      tailBytes: count(maxOutputBytes),
    })
    .refine(({ headBytes, tailBytes }) => headBytes + tailBytes <= maxOutputBytes);
  const { headBytes, omittedBytes, tailBytes, ...end } = await readAnswer(
    channel,
    schema,
    "Cannot start a shell",
  );
  const head = await readBytes(channel, headBytes);
  return { output: { head, omittedBytes, tail: await readBytes(channel, tailBytes) }, ...end };
}

async function exec(link: GuestLink, command: string, options: ExecOptions): Promise<ExecResult> {
  const { timeoutSeconds, maxOutputBytes = DEFAULT_OUTPUT_BYTES, signal } = options;
  signal?.throwIfAborted();
  const script = Buffer.from(command);
  const request = { op: "exec", bytes: script.length, timeoutSeconds, maxOutputBytes } as const;
  try {
    return await link.call(request, timeoutSeconds + PATIENCE_SECONDS.request, async (channel) => {
      if (signal) addAbortSignal(signal, channel);
      await writeBytes(channel, script);
      return readResult(channel, maxOutputBytes);
    });
  } catch (error) {
    signal?.throwIfAborted();
    // Both are the agent's own doing, so they fail its command and not its sandbox.
    if (error instanceof Interrupted) return killedWith(`${error.message} Its files are intact.`);
    if (error instanceof FileError) return killedWith(error.message);
    throw error;
  }
}

/** For requests that are safe to repeat. A new guest agent has no other process left to kill it. */
async function despiteRestarts<Result>(attempt: () => Promise<Result>, triesLeft = 2): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Interrupted && triesLeft > 0) return despiteRestarts(attempt, triesLeft - 1);
    throw error;
  }
}

function checkLength(path: string): void {
  if (path.length > MAX_PATH_LENGTH)
    throw new FileError(`A path can have ${MAX_PATH_LENGTH} characters at most.`);
}

/** The one implementation of `Sandbox`: every back end differs only in how it carries the link. */
export function guestSandbox(link: GuestLink): Sandbox {
  const call: GuestLink["call"] = (...request) => despiteRestarts(() => link.call(...request));
  return {
    exec: (command, options) => exec(link, command, options),

    async readFile(path, { maxBytes, offset = 0 }) {
      checkLength(path);
      return call({ op: "read", path, offset, maxBytes }, PATIENCE_SECONDS.request, async (channel) => {
        const schema = z.object({ size: z.number().min(0), bytes: count(maxBytes) });
        const { size, bytes } = await readAnswer(channel, schema, `Cannot read ${path}`);
        return { content: await readBytes(channel, bytes), size };
      });
    },

    async writeFile(path, content) {
      checkLength(path);
      await call({ op: "write", path, bytes: content.length }, PATIENCE_SECONDS.request, (channel) =>
        Promise.all([readAnswer(channel, doneSchema, `Cannot write ${path}`), writeBytes(channel, content)]),
      );
    },

    async copyIn(folder, files, blobs) {
      const unsafe = files.find(({ path }) => !isSafePath(path));
      if (unsafe) throw new FileError(`Cannot copy ${JSON.stringify(unsafe.path)}: the path is not valid.`);
      await call({ op: "copyIn", folder, files: files.length }, PATIENCE_SECONDS.copy, (channel) =>
        Promise.all([
          readAnswer(channel, doneSchema, `Cannot copy files into ${folder}`),
          sendFiles(channel, files, blobs),
        ]),
      );
    },

    copyOut: (blobs) =>
      call({ op: "copyOut" }, PATIENCE_SECONDS.copy, (channel) => receiveFiles(channel, blobs)),

    connect: (port) =>
      call({ op: "connect", port }, PATIENCE_SECONDS.request, async (channel) => {
        await readAnswer(channel, doneSchema, `Cannot connect to port ${port}`);
        return channel;
      }),

    close: () => link.close(),
  };
}

/** Waits up to `seconds` for a machine's guest agent to speak. If it does not, the machine is stopped. */
export async function sandboxOn(machine: Machine, seconds: number, options: StartOptions): Promise<Sandbox> {
  const link = new GuestLink(machine);
  link.onProxyConnection = options.onProxyConnection;
  await link.ready(seconds, options.signal);
  return guestSandbox(link);
}
