import { setTimeout as sleep } from "node:timers/promises";
import { estimatePromptTokens } from "#lib/pricing/tokens.ts";
import { APIS } from "./apis/table.ts";
import type { ExchangeRules } from "./exchange.ts";
import { explainFault } from "./explain.ts";
import type { FaultKind } from "./fault.ts";
import type { CallResult, Gateway, ModelCall, ResolvedModel } from "./gateway.ts";
import { lessonFrom, type Quirks, wantedOutput } from "./quirks.ts";
import { nextStep } from "./retry.ts";
import { type SharedSlots, Slots } from "./slots.ts";
import { tryOnce } from "./try.ts";

export type GatewayOptions = ExchangeRules & {
  /** Without them, a provider's limit of calls at once holds among this gateway's calls alone. */
  sharedSlots?: SharedSlots;
  /** Waits out a back-off. */
  pause(seconds: number, signal: AbortSignal): Promise<void>;
};

const DEFAULTS: GatewayOptions = {
  startSeconds: 300,
  stallSeconds: 45,
  graceSeconds: 2,
  // A full reply, at one token and a few hundred bytes of framing to an event, fits twice over.
  mostReplyBytes: 32 * 1024 * 1024,
  pause: (seconds, signal) =>
    sleep(seconds * 1000, undefined, { signal }).catch(() => signal.throwIfAborted()),
};

/** How many times one call may be changed to get past a refusal. */
const MOST_LESSONS = 5;

export function createGateway(given: Partial<GatewayOptions> = {}): Gateway {
  const options = { ...DEFAULTS, ...given };
  const slots = new Slots(options.sharedSlots);
  // A model is resolved afresh for each trial, so what was learned of it never goes stale.
  const learned = new WeakMap<ResolvedModel, Quirks>();

  async function call(original: ModelCall): Promise<CallResult> {
    const { model, signal } = original;
    const quirks = learned.get(model) ?? { stalls: 0 };
    learned.set(model, quirks);
    const promptTokens = estimatePromptTokens(original.messages, original.tools);
    const retried: FaultKind[] = [];
    let lessons = 0;
    let ceiling = Infinity;

    for (;;) {
      const size = {
        promptTokens,
        wantedOutput: Math.min(ceiling, wantedOutput(model, quirks, promptTokens)),
      };
      const free = await original.offClock(() => slots.take(model.provider, signal));
      const result = await tryOnce(adapted(original, quirks), size, rulesFor(model, quirks, options)).finally(
        free,
      );
      if (result.status !== "failed") return result;

      const { fault } = result;
      const lesson = lessons < MOST_LESSONS && lessonFrom(fault, result.request, promptTokens);
      if (lesson) {
        const { retryWith = ceiling, ...lasting } = lesson;
        Object.assign(quirks, lasting);
        ceiling = retryWith;
        lessons++;
        continue;
      }

      const detail = explainFault(fault, model.provider);
      if (fault.kind === "overflow") return { status: "context_overflow", detail };
      const next = nextStep(fault, retried);
      if ("permanent" in next)
        return { status: "provider_error", detail: detail + next.note, permanent: next.permanent };
      retried.push(fault.kind);
      if (fault.kind === "stalled") quirks.stalls++;
      await original.offClock(async () => {
        await original.onRetry(detail, next.waitSeconds);
        await options.pause(next.waitSeconds, signal);
      });
    }
  }

  return { call };
}

function adapted(call: ModelCall, { cannotBeForced, cannotSee }: Quirks): ModelCall {
  return {
    ...call,
    ...(cannotBeForced && { forceTool: undefined }),
    ...(cannotSee && { model: { ...call.model, vision: false } }),
  };
}

function rulesFor(model: ResolvedModel, quirks: Quirks, options: ExchangeRules): ExchangeRules {
  const stalls = Math.min(quirks.stalls, 2);
  const startSeconds = options.startSeconds * (stalls + 1);
  const stallSeconds = options.stallSeconds * 3 ** stalls * (APIS[model.provider.api].fallsSilent ? 4 : 1);
  return { ...options, startSeconds, stallSeconds };
}
