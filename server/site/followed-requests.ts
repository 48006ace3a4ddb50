import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type CurrentRequest, duringRequest } from "../current-request.ts";
import { observe } from "../observations.ts";

const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);
/** A proxy's id is kept, so that its log and ours can be read together. */
const USABLE_ID = /^[\w-]{8,64}$/;
/** As nginx logs a request whose client left before any answer. */
const CLIENT_LEFT = 499;
const LOOK_AGAIN_MS = 25;

/** Where Next notes the route that it matched. It has no public way to tell, and its version is pinned. */
const NEXT_NOTES = Symbol.for("NextInternalRequestMeta");
type SeenByNext = { [NEXT_NOTES]?: { match?: { definition: { pathname: string } } } };

/** The requests that one listener is answering. Each has an id, and is observed as it ends. */
export class FollowedRequests {
  readonly #open = new Set<ServerResponse>();

  get openStreams(): number {
    return [...this.#open].filter(isStream).length;
  }

  /**
   * Resolves once no request is open, or `patience` aborts. Event streams never end by themselves, so they are cut,
   * and their readers reconnect and resume. A chat's streamed reply answers a POST, and could not.
   */
  async finish(patience: AbortSignal): Promise<void> {
    while (this.#open.size > 0 && !patience.aborted) {
      for (const response of this.#open) {
        if (isStream(response) && response.req.method === "GET") response.destroy();
        // Otherwise a proxy would go on sending requests down a connection that it has.
        else if (!response.headersSent) response.setHeader("connection", "close");
      }
      await sleep(LOOK_AGAIN_MS);
    }
  }

  follow(request: IncomingMessage, response: ServerResponse, answer: () => unknown): void {
    const startedAt = performance.now();
    const given = String(request.headers["x-request-id"] ?? "");
    const current: CurrentRequest = { id: USABLE_ID.test(given) ? given : randomUUID(), ended: false };
    const isAsset = request.url?.startsWith("/_next/");
    response.setHeader("x-request-id", current.id);
    this.#open.add(response);

    response.once("close", () => {
      this.#open.delete(response);
      current.ended = true;
      const matched = (request as SeenByNext)[NEXT_NOTES]?.match?.definition.pathname;
      observe("request.ended", {
        requestId: current.id,
        method: request.method && METHODS.has(request.method) ? request.method : "other",
        route: current.route ?? (isAsset ? "/_next/[...asset]" : (matched ?? "unmatched")),
        status: response.headersSent ? response.statusCode : CLIENT_LEFT,
        ms: Math.round((performance.now() - startedAt) * 10) / 10,
        stream: isStream(response),
      });
    });
    duringRequest(current, answer);
  }
}

function isStream(response: ServerResponse): boolean {
  return String(response.getHeader("content-type")).startsWith("text/event-stream");
}
