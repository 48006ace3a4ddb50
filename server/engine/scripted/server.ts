import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { messageOf } from "#lib/errors.ts";
import { completionChunks, wholeCompletion } from "./completion.ts";
import { type ChatRequest, chatRequestSchema, objectIn, readConversation } from "./conversation.ts";
import type { Answer, Failure, Script } from "./script.ts";

export type ScriptedServer = { baseUrl: string; close(): Promise<void> };

type Service = { scripts: Map<string, Script>; apiKey: string | undefined };

/** Serves scripts as models, in OpenAI's chat-completions protocol, on a free loopback port. */
export async function startScriptedServer(
  scripts: Record<string, Script>,
  { apiKey }: { apiKey?: string } = {},
): Promise<ScriptedServer> {
  const service = { scripts: new Map(Object.entries(scripts)), apiKey };
  const server = createServer((request, response) => {
    route(service, request, response).catch((error: unknown) => {
      if (response.headersSent) response.destroy();
      // A script fails the same way each time, so the status is one that no client retries.
      else refuse(response, { status: 422, message: `The script failed: ${messageOf(error)}` });
    });
  });
  // Only the client closes an idle connection, so no request can race with the closing.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function route(service: Service, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (service.apiKey !== undefined && request.headers.authorization !== `Bearer ${service.apiKey}`) {
    return refuse(response, {
      status: 401,
      code: "invalid_api_key",
      message: "The key is missing or wrong.",
    });
  }
  const asked = `${request.method} ${request.url}`;
  switch (asked) {
    case "GET /v1/models": {
      const data = [...service.scripts.keys()].map((id) => ({ id, object: "model", owned_by: "scripted" }));
      return send(response, 200, { object: "list", data });
    }
    case "POST /v1/chat/completions":
      return complete(service, await text(request), response);
    default:
      return refuse(response, { status: 404, message: `There is no route ${asked}.` });
  }
}

async function complete({ scripts }: Service, body: string, response: ServerResponse): Promise<void> {
  const { data: request, error } = chatRequestSchema.safeParse(objectIn(body));
  if (error) return refuse(response, { status: 400, message: z.prettifyError(error) });
  const script = scripts.get(request.model);
  if (!script) {
    const message = `There is no model "${request.model}".`;
    return refuse(response, { status: 404, code: "model_not_found", message });
  }

  const hangUp = new AbortController();
  response.on("close", () => {
    if (!response.writableEnded) hangUp.abort();
  });
  const apiKey = response.req.headers.authorization?.replace(/^Bearer /, "");
  const reply = await script({ ...readConversation(request, hangUp.signal), apiKey });
  if ("error" in reply) return refuse(response, reply.error);
  if (request.stream) return stream(response, request, reply, hangUp.signal);
  send(response, 200, wholeCompletion(request, reply));
}

async function stream(
  response: ServerResponse,
  request: ChatRequest,
  answer: Answer,
  signal: AbortSignal,
): Promise<void> {
  const chunks = completionChunks(request, answer);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const chunk of chunks) {
    response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    if (answer.seconds) await sleep((answer.seconds * 1000) / chunks.length, undefined, { signal });
  }
  response.end("data: [DONE]\n\n");
}

function refuse(response: ServerResponse, { status, message, code, headers }: Failure["error"]): void {
  send(response, status, { error: { message, code } }, headers);
}

function send(response: ServerResponse, status: number, body: object, headers = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
