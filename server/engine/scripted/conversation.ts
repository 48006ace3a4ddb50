import { z } from "zod";

const contentSchema = z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]);

const namedSchema = z.looseObject({ name: z.string() });

const messageSchema = z.looseObject({
  role: z.string(),
  content: contentSchema.nullish(),
  tool_calls: z
    .array(z.looseObject({ id: z.string(), function: namedSchema.extend({ arguments: z.string() }) }))
    .optional(),
  tool_call_id: z.string().optional(),
});
type ChatMessage = z.infer<typeof messageSchema>;

/** A chat-completions request. Fields that a script has no use for are kept as they came. */
export const chatRequestSchema = z.looseObject({
  model: z.string(),
  messages: z.array(messageSchema),
  tools: z.array(z.looseObject({ function: namedSchema })).optional(),
  stream: z.boolean().optional(),
});
export type ChatRequest = z.infer<typeof chatRequestSchema>;

export type PastCall = {
  name: string;
  /** Empty when the text was not a JSON object. */
  arguments: Record<string, unknown>;
  result: string;
};

export type Conversation = {
  request: ChatRequest;
  messages: { role: string; text: string }[];
  /** The names of the tools on offer. */
  tools: string[];
  /** The first user message. */
  task: string;
  /** How many times the model has replied so far. */
  step: number;
  /** Its earlier tool calls, oldest first. */
  calls: PastCall[];
  /** The key that the call came with. */
  apiKey?: string;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
};

export function readConversation(request: ChatRequest, signal: AbortSignal): Conversation {
  const messages = request.messages.map((message) => ({ role: message.role, text: textIn(message) }));
  return {
    request,
    messages,
    tools: (request.tools ?? []).map((tool) => tool.function.name),
    task: messages.find((message) => message.role === "user")?.text ?? "",
    step: messages.filter((message) => message.role === "assistant").length,
    calls: pastCalls(request.messages),
    signal,
  };
}

/** The object that a text spells in JSON, or an empty one. */
export function objectIn(text: string): Record<string, unknown> {
  try {
    return z.record(z.string(), z.unknown()).parse(JSON.parse(text));
  } catch {
    return {};
  }
}

function textIn({ content }: ChatMessage): string {
  return typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("");
}

function pastCalls(messages: ChatMessage[]): PastCall[] {
  const results = new Map(messages.map((message) => [message.tool_call_id, textIn(message)]));
  return messages
    .flatMap((message) => message.tool_calls ?? [])
    .map((call) => ({
      name: call.function.name,
      arguments: objectIn(call.function.arguments),
      result: results.get(call.id) ?? "",
    }));
}
