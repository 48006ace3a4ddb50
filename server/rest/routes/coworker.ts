import { z } from "zod";
import { chatSettingsSchema, coworkerSchema, hiringSchema } from "#lib/contracts/coworker.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { taskIn } from "#lib/coworker/command.ts";
import { MeleeError } from "#lib/errors.ts";
import { chatFormat } from "#lib/wire/chat.ts";
import { type Context, requireMember } from "../../services/context.ts";
import { hireCoworker } from "../../services/coworker/hire.ts";
import { listCoworkers } from "../../services/coworker/list.ts";
import { listCandidates } from "../../services/economy/line-up.ts";
import { readBody } from "../../site/body.ts";
import { chatRefusal, chatResponse } from "../chat-response.ts";
import { defineRoute, type Route } from "../route.ts";
import { parseJson, readJson } from "../upload.ts";

const MOST_CHAT_MEGABYTES = 32;

async function readChat(request: Request): Promise<unknown> {
  const body = await readBody(request, MOST_CHAT_MEGABYTES * 2 ** 20);
  if (!body) throw new MeleeError("bad_input", `The body is over ${MOST_CHAT_MEGABYTES} MB.`);
  return parseJson(await body.text());
}

async function complete(context: Context, asked: Request): Promise<Response> {
  requireMember(context);
  const body = await readChat(asked);
  const settings = parseInput(chatSettingsSchema, body);
  const request = chatFormat.decode(body);
  if (!request.messages.some(({ role }) => role === "user")) {
    throw new MeleeError("bad_input", "messages: there is no message from the user.");
  }
  const { protocol, host } = new URL(asked.url);
  const turn = {
    request,
    mostOutputTokens: settings.max_completion_tokens ?? settings.max_tokens ?? undefined,
    origin: context.env.siteUrl?.replace(/\/$/, "") ?? `${protocol}//${asked.headers.get("host") ?? host}`,
  };
  // It brings the providers' libraries, which no other route needs.
  const { chat } = await import("../../services/coworker/chat.ts");
  return chatResponse(context, {
    request,
    keepAlive: request.stream || taskIn(request.messages) !== null,
    signal: asked.signal,
    answer: (voice) => chat(context, { ...turn, ...voice }),
  });
}

export const coworkerRoutes: Route[] = [
  defineRoute({
    method: "POST",
    path: "/coworker/chat/completions",
    name: "chatWithCoworker",
    summary:
      "Chat with a model that pays for its replies, as through OpenAI's API. /clawwork hands it a paid task",
    needsToken: true,
    limit: "chat",
    body: chatSettingsSchema,
    reply: { description: "A chat completion, or with `stream` its chunks as server-sent events" },
    handle: ({ context, request }) =>
      complete(context, request).catch((error) => chatRefusal(context, error)),
  }),
  defineRoute({
    method: "GET",
    path: "/coworker/models",
    name: "listCoworkerModels",
    summary: "List the models that can be coworkers: those with a price",
    reply: { description: "The list, as OpenAI's API gives one" },
    async handle({ context }) {
      const { players } = await listCandidates(context);
      const data = players.map(({ id }) => ({ id, object: "model", created: 0, owned_by: id.split("/")[0] }));
      return { object: "list", data };
    },
  }),
  defineRoute({
    method: "GET",
    path: "/coworker/wallets",
    name: "listCoworkers",
    summary: "List your coworkers' wallets",
    needsToken: true,
    reply: { description: "One for each model", schema: z.object({ wallets: z.array(coworkerSchema) }) },
    handle: async ({ context }) => ({ wallets: await listCoworkers(context) }),
  }),
  defineRoute({
    method: "POST",
    path: "/coworker/wallets",
    name: "hireCoworker",
    summary: "Give a model a new wallet, in place of the one that it has",
    needsToken: true,
    limit: "batch",
    body: hiringSchema,
    reply: { status: 201, description: "The wallet", schema: coworkerSchema },
    async handle({ context, request }) {
      requireMember(context);
      return hireCoworker(context, parseInput(hiringSchema, await readJson(request)));
    },
  }),
];
