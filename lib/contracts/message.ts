import { z } from "zod";

/** Opaque data that a provider attached, such as a reasoning signature. It goes back unchanged. */
const providerData = z.record(z.string(), z.record(z.string(), z.json())).optional();

const toolCallSchema = z.object({
  type: z.literal("tool_call"),
  id: z.string(),
  name: z.string(),
  /** The text that the model wrote, which need not be valid JSON. */
  arguments: z.string(),
  providerData,
});
export type ToolCall = z.infer<typeof toolCallSchema>;

const partSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string(), providerData }),
  z.object({ type: z.literal("reasoning"), text: z.string(), providerData }),
  toolCallSchema,
]);
export type Part = z.infer<typeof partSchema>;

/** An image is stored once, as a blob, and named by its hash. */
const imageSchema = z.object({ sha256: z.string(), mediaType: z.string() });
export type Image = z.infer<typeof imageSchema>;

/** A conversation in our own terms. It is stored, so it depends on no provider and no library. */
export const messageSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("system"), text: z.string() }),
  z.object({ role: z.literal("user"), text: z.string() }),
  z.object({ role: z.literal("assistant"), parts: z.array(partSchema), providerData }),
  z.object({
    role: z.literal("tool"),
    callId: z.string(),
    name: z.string(),
    text: z.string(),
    isError: z.boolean(),
    images: z.array(imageSchema).optional(),
  }),
]);
export type Message = z.infer<typeof messageSchema>;
export type MessageOf<Role extends Message["role"]> = Extract<Message, { role: Role }>;

/** A tool as a model is told of it; `parameters` is a JSON Schema. */
export const toolSpecSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
});
export type ToolSpec = z.infer<typeof toolSpecSchema>;

export function textOf(parts: readonly Part[]): string {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}

export function toolCallsOf(parts: readonly Part[]): ToolCall[] {
  return parts.filter((part) => part.type === "tool_call");
}
