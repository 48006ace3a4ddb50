import type { MessageOf } from "#lib/contracts/message.ts";
import { messageOf } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { addressOf } from "./address.ts";
import type { Findings, ModelRequest } from "./apis/api.ts";
import { APIS } from "./apis/table.ts";
import { DONE, eventsOf } from "./events.ts";
import { Fault } from "./fault.ts";
import type { Fields } from "./fields.ts";
import type { ModelCall } from "./gateway.ts";
import { send, textPieces } from "./http.ts";
import { ReplyDraft, withUniqueIds } from "./reply.ts";
import { prepareRequest, type WireRequest } from "./request.ts";
import { type Clock, type Patience, Watchdog } from "./watchdog.ts";

type Ending =
  | { status: "replied"; message: MessageOf<"assistant">; finishReason: string }
  | { status: "failed"; fault: Fault }
  /** By the caller's signal, or by what a callback threw. */
  | { status: "interrupted"; reason: unknown };

/** One request and what came of it. It knows what was spent even when it failed. */
export type Exchange = Ending & {
  findings: Findings;
  guessedOutputTokens: number;
  /** As the trial's clock counted them. */
  seconds: number;
};

export type ExchangeRules = Patience & { mostReplyBytes: number };

/** What the steps of one exchange share. */
type Line = {
  request: ModelRequest;
  findings: Findings;
  watchdog: Watchdog;
  mostReplyBytes: number;
  signal: AbortSignal;
  /** Whatever goes wrong first aborts with its reason, which the SDK would otherwise wrap or swallow. */
  abort(reason: unknown): void;
};

/** Makes one try. It never rejects, so that its reservation can always be settled. */
export async function exchange(
  request: ModelRequest,
  call: Clock & Pick<ModelCall, "signal" | "onText">,
  rules: ExchangeRules,
): Promise<Exchange> {
  const start = performance.now();
  const controller = new AbortController();
  const signal = AbortSignal.any([call.signal, controller.signal]);
  const abort = (reason: unknown): void => controller.abort(reason);
  const findings: Findings = { usage: null };
  const watchdog = new Watchdog(rules, call, abort);
  const draft = new ReplyDraft((kind, text) => {
    try {
      call.onText(kind, text);
    } catch (error) {
      abort(error);
    }
  });

  const line = { request, findings, watchdog, mostReplyBytes: rules.mostReplyBytes, signal, abort };
  const ending = await readReply(line, draft).catch((error: unknown): Ending => {
    abort(asFault(error, "server"));
    const { reason } = signal;
    return reason instanceof Fault ? { status: "failed", fault: reason } : { status: "interrupted", reason };
  });
  const offClock = await watchdog.stop();
  const seconds = (performance.now() - start) / 1000 - offClock;
  return { ...ending, findings, guessedOutputTokens: draft.tokens, seconds };
}

async function readReply(line: Line, draft: ReplyDraft): Promise<Ending> {
  const { request, findings } = line;
  const prepared = await prepareRequest(request).catch((error: unknown) => {
    // A picture that the store cannot give just now is no fault of the provider's.
    if (storageFaultIn(error)) line.abort(error);
    throw asFault(error, "refused");
  });
  for await (const piece of await prepared.parse(eventsFor(prepared, line))) draft.add(piece);
  line.signal.throwIfAborted();

  const { finishReason } = draft;
  if (finishReason === null || finishReason === "error" || finishReason === "interrupted") {
    throw new Fault("cut", "it has no end");
  }
  const parts = withUniqueIds([...draft.parts, ...(findings.parts ?? [])], request.messages);
  const { providerData } = findings;
  return {
    status: "replied",
    message: { role: "assistant", parts, ...(providerData && { providerData }) },
    finishReason,
  };
}

/** Sends the request. On a fault the events just end, so the SDK hands over what was written until then. */
async function* eventsFor({ path, headers, body }: WireRequest, line: Line): AsyncGenerator<Fields> {
  const { request, watchdog, signal } = line;
  const { provider } = request.model;
  const api = APIS[provider.api];
  try {
    const keyHeaders = provider.apiKey ? api.keyHeaders(provider.apiKey) : {};
    const response = await send({
      url: addressOf(provider, path),
      headers: { ...headers, ...keyHeaders },
      body,
      signal,
    });
    const pieces = tapped(textPieces(response, line.mostReplyBytes), () => watchdog.heardBytes());
    const events = tapped(eventsOf(pieces, response.headers), (event) => {
      if (event === DONE || event.type !== "ping") watchdog.heardEvent();
    });
    yield* api.relay(events, line.findings, request);
  } catch (error) {
    line.abort(asFault(error, "server"));
  }
}

async function* tapped<Item>(items: AsyncIterable<Item>, tap: (item: Item) => unknown): AsyncGenerator<Item> {
  for await (const item of items) {
    await tap(item);
    yield item;
  }
}

function asFault(error: unknown, kind: "refused" | "server"): Fault {
  return error instanceof Fault ? error : new Fault(kind, messageOf(error));
}
