import { ERROR_CODES, type ErrorCode, isMeleeError } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { chatFormat } from "#lib/wire/chat.ts";
import { dataEvent, type WireRequest } from "#lib/wire/wire.ts";
import type { Context } from "../services/context.ts";
import type { Said, Turn } from "../services/coworker/turn.ts";
import { UNEXPECTED } from "../site/failure.ts";

export const HEARTBEAT_MS = 10_000;

const OPENAI_TYPES: Partial<Record<ErrorCode | "internal", string>> = {
  unauthenticated: "authentication_error",
  cap_reached: "insufficient_quota",
  unavailable: "server_error",
  storage_full: "server_error",
  internal: "server_error",
};

/** Our usual error, with the fields that OpenAI's clients also read. */
function failureOf({ log }: Pick<Context, "log">, error: unknown): { status: number; body: object } {
  if (!isMeleeError(error)) log.error({ err: error }, "A coworker's reply failed.");
  const { code, message } = isMeleeError(error)
    ? error
    : (storageFaultIn(error) ?? { code: "internal" as const, message: UNEXPECTED });
  return {
    status: code === "internal" ? 500 : ERROR_CODES[code].status,
    body: { error: { code, message, type: OPENAI_TYPES[code] ?? "invalid_request_error", param: null } },
  };
}

export function chatRefusal(context: Pick<Context, "log">, error: unknown): Response {
  const { status, body } = failureOf(context, error);
  const challenge = status === 401 && { "www-authenticate": "Bearer" };
  // The gateway has made all the retries that could help.
  const headers = { "cache-control": "no-store", "x-should-retry": "false", ...challenge };
  return Response.json(body, { status, headers });
}

type Answering = {
  request: WireRequest;
  /** Whether to fill a long wait. That commits the status to 200. */
  keepAlive: boolean;
  signal: AbortSignal;
  answer(voice: Pick<Turn, "say" | "signal">): Promise<Said>;
};

/** A chat completion, streamed or whole. The headers wait for the first byte, so an early failure has its own status. */
export function chatResponse(context: Pick<Context, "log">, answering: Answering): Promise<Response> {
  const { request, keepAlive, answer } = answering;
  const { model, stream } = request;
  const response = Promise.withResolvers<Response>();
  const cancelled = new AbortController();
  const signal = AbortSignal.any([answering.signal, cancelled.signal]);
  const head = { id: crypto.randomUUID().replaceAll("-", ""), created: Math.floor(Date.now() / 1000) };
  let body: ReadableStreamDefaultController<Uint8Array> | undefined;
  let text = "";

  function write(piece: string): void {
    if (!body) {
      const bytes = new ReadableStream<Uint8Array>({
        start(controller) {
          body = controller;
        },
        cancel: () => cancelled.abort(),
      });
      const headers = {
        "content-type": stream ? "text/event-stream; charset=utf-8" : "application/json",
        "cache-control": "no-store, no-transform",
        "x-accel-buffering": "no",
      };
      response.resolve(new Response(bytes, { headers }));
    }
    if (!cancelled.signal.aborted) body?.enqueue(Buffer.from(piece));
  }

  function chunkOf(content: string): string {
    const choices = [{ index: 0, delta: { role: "assistant", content }, finish_reason: null }];
    return dataEvent({ ...head, id: `chatcmpl-${head.id}`, object: "chat.completion.chunk", model, choices });
  }

  function say(piece: string): void {
    text += piece;
    if (stream && piece !== "") write(chunkOf(piece));
  }

  function finish(said: Said): void {
    const reply = { ...head, ...said };
    const whole = { ...reply, parts: [{ type: "text" as const, text }, ...said.parts] };
    write(
      stream ? chatFormat.encodeStream(reply, request) : JSON.stringify(chatFormat.encode(whole, request)),
    );
  }

  function fail(error: unknown): void {
    if (signal.aborted) response.resolve(new Response(null, { status: 499 }));
    else if (!body) response.resolve(chatRefusal(context, error));
    else write((stream ? dataEvent : JSON.stringify)(failureOf(context, error).body));
  }

  // Clients time the gaps between chunks, and a comment is not one. JSON may begin with white space.
  const beat = (): void => write(stream ? chunkOf("") : "\n");
  const heartbeat = keepAlive ? setInterval(beat, HEARTBEAT_MS) : undefined;
  void answer({ say, signal })
    .then(finish)
    .catch(fail)
    .finally(() => {
      clearInterval(heartbeat);
      if (!cancelled.signal.aborted) body?.close();
    });
  return response.promise;
}
