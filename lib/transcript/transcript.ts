import type { LoggedTrialEvent, Metering } from "../contracts/event.ts";
import { type MessageOf, type ToolCall, textOf, toolCallsOf } from "../contracts/message.ts";

type EventOf<Type extends LoggedTrialEvent["type"]> = Extract<LoggedTrialEvent, { type: Type }>;

export type Action = { call: ToolCall; result: MessageOf<"tool"> | null; seconds: number | null };

/** One reply of the model, with what came of each tool call in it. */
export type Step = {
  type: "step";
  seq: number;
  number: number;
  reply: MessageOf<"assistant">;
  reasoning: string;
  text: string;
  actions: Action[];
  seconds: number | null;
  metering: Metering | null;
  /** Set in a subagent's conversation or a side call. */
  thread?: number;
};

/** Text that the model was given, other than the answer to a call. */
export type Prompt = {
  type: "prompt";
  seq: number;
  role: "system" | "user" | "tool";
  text: string;
  thread?: number;
};

export type Remark = EventOf<
  "trial.started" | "call.retried" | "storage.waiting" | "context.folded" | "trial.ended"
>;

export type HostVisits = { host: string; allowed: boolean; reason: string | undefined; count: number };

export type Item = Step | Prompt | Remark;

export type Transcript = { items: Item[]; steps: Step[]; hosts: HostVisits[] };

/** One attempt's events, as a person reads them. */
export function transcriptOf(events: readonly LoggedTrialEvent[]): Transcript {
  const transcript: Transcript = { items: [], steps: [], hosts: [] };
  const hosts = new Map<string, HostVisits>();
  for (const event of events) {
    if (event.type === "message") addMessage(transcript, event);
    else if (event.type === "network.request") {
      const { host, allowed, reason } = event;
      const key = `${allowed} ${host}`;
      hosts.set(key, { host, allowed, reason, count: (hosts.get(key)?.count ?? 0) + 1 });
    } else if (event.type !== "tools.offered" && event.type !== "context.rewritten")
      transcript.items.push(event);
  }
  return { ...transcript, hosts: [...hosts.values()] };
}

function addMessage({ items, steps }: Transcript, event: EventOf<"message">): void {
  const { seq, message, seconds = null, metering = null, thread } = event;
  if (message.role === "assistant") {
    const { parts } = message;
    const step: Step = {
      type: "step",
      seq,
      number: steps.length + 1,
      reply: message,
      reasoning: parts
        .flatMap((part) => (part.type === "reasoning" ? [part.text] : []))
        .join("\n\n")
        .trim(),
      text: textOf(parts).trim(),
      actions: toolCallsOf(parts).map((call) => ({ call, result: null, seconds: null })),
      seconds,
      metering,
      thread,
    };
    steps.push(step);
    items.push(step);
    return;
  }

  // Ids alone cannot pair results with calls: some providers give every call the same one.
  const waiting = steps
    .findLast((step) => step.thread === thread)
    ?.actions.filter(({ result }) => result === null);
  const open =
    waiting?.find(({ call }) => message.role === "tool" && call.id === message.callId) ?? waiting?.[0];
  if (message.role === "tool" && open) Object.assign(open, { result: message, seconds });
  else items.push({ type: "prompt", seq, role: message.role, text: message.text, thread });
}
