import { z } from "zod";
import { battleStatusSchema } from "./battle.ts";
import { messageSchema, toolSpecSchema } from "./message.ts";
import { modelSettingsSchema, priceSchema, usageSchema } from "./model.ts";
import { secondLookSchema } from "./second-look.ts";
import { outcomeSchema, sandboxKindSchema, trialLimitsSchema, trialRoleSchema } from "./trial.ts";
import { planSchema } from "./verdict.ts";

export const EVENT_VERSION = 1;

/** How one model call was metered. */
const meteringSchema = z.object({
  usage: usageSchema.nullable(),
  costUsd: z.number().nullable(),
  price: priceSchema.nullable(),
  /** Where the cost came from. A reply's own cost wins over any price. */
  priceSource: z.enum(["reply", "operator", "provider", "catalogue"]).nullable(),
  /** Who really served the call, where the provider is a router. */
  upstream: z.string().nullable(),
  /** Why the model stopped writing, such as `stop`, `tool-calls` or `length`. */
  finishReason: z.string(),
  maxOutputTokens: z.int(),
});
export type Metering = z.infer<typeof meteringSchema>;

/** The outside program that ran a trial. The operator's own command has no version. */
const harnessRunSchema = z.object({ name: z.string(), version: z.string().nullable() });
export type HarnessRun = z.infer<typeof harnessRunSchema>;

/**
 * What an outside program sent to get a reply. Each number is a place, from 0, among the attempt's events:
 * its `message` and `context.rewritten` events, and its `tools.offered` events.
 */
const sentSchema = z.object({ messages: z.array(z.int()), tools: z.int() });
export type Sent = z.infer<typeof sentSchema>;

/** What happens inside one attempt at a trial. The conversation is its `message` events, in order. */
const trialEventSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("trial.started"),
    model: z.string(),
    settings: modelSettingsSchema,
    limits: trialLimitsSchema,
    tools: z.array(toolSpecSchema),
    sandbox: sandboxKindSchema,
    harness: harnessRunSchema.optional(),
  }),
  z.object({
    type: z.literal("message"),
    message: messageSchema,
    /** How long the model took to reply, or the tool to run. */
    seconds: z.number().optional(),
    metering: meteringSchema.optional(),
    /** The tool that this reply was required to call. */
    forceTool: z.string().optional(),
    /** Under an outside program, a subagent's conversation or a side call. The main conversation has none. */
    thread: z.int().optional(),
    sent: sentSchema.optional(),
  }),
  z.object({ type: z.literal("tools.offered"), tools: z.array(toolSpecSchema) }),
  /** An outside program sent this in place of something earlier, as a summary or a shortened result. */
  z.object({ type: z.literal("context.rewritten"), message: messageSchema }),
  /** From here on, the first `results` tool results are sent to the model as short stubs. */
  z.object({ type: z.literal("context.folded"), results: z.int() }),
  z.object({ type: z.literal("call.retried"), reason: z.string(), waitSeconds: z.number() }),
  /** The agent has stopped, and its sandbox is held until its files can be stored. */
  z.object({ type: z.literal("storage.waiting"), reason: z.string() }),
  z.object({
    type: z.literal("network.request"),
    host: z.string(),
    allowed: z.boolean(),
    reason: z.string().optional(),
  }),
  /** `retrying` means that a new attempt follows, in a fresh sandbox. */
  z.object({
    type: z.literal("trial.ended"),
    outcome: outcomeSchema,
    detail: z.string().nullable(),
    retrying: z.boolean(),
  }),
]);
export type TrialEvent = z.infer<typeof trialEventSchema>;

const battleEventSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("battle.queued") }),
  z.object({ type: z.literal("battle.started") }),
  z.object({ type: z.literal("battle.planned"), plan: planSchema, by: z.enum(["judge", "orchestrator"]) }),
  z.object({ type: z.literal("battle.judging") }),
  z.object({ type: z.literal("battle.second_look"), by: secondLookSchema.shape.by }),
  z.object({ type: z.literal("battle.ended"), status: battleStatusSchema, cause: z.string().nullable() }),
]);
export type BattleEvent = z.infer<typeof battleEventSchema>;

const place = z.object({ seq: z.int(), version: z.int(), at: z.iso.datetime() });

const origin = z.object({
  trialId: z.string(),
  role: trialRoleSchema,
  attempt: z.int(),
  /** Absent on the judge's events. */
  label: z.string().optional(),
});
export type EventOrigin = z.infer<typeof origin>;

/** An event as it is stored, streamed and exported. `seq` counts from 1 in each battle, with no gaps until retention. */
export const loggedEventSchema = z.union([
  place.and(battleEventSchema),
  place.and(origin).and(trialEventSchema),
]);
export type LoggedEvent = z.infer<typeof loggedEventSchema>;
export type LoggedTrialEvent = Extract<LoggedEvent, { trialId: string }>;

/** Text that a model is writing. It is relayed and never stored: the next `message` replaces it. */
export type TextDelta = EventOrigin & { type: "text.delta"; kind: "text" | "reasoning"; text: string };
