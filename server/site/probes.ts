import type { IncomingMessage, ServerResponse } from "node:http";
import { ERROR_CODES, isMeleeError, MeleeError } from "#lib/errors.ts";
import { nameRoute } from "../current-request.ts";
import { isHealthy } from "../services/doctor/health.ts";
import { type ProcessMetrics, startProcessMetrics } from "../services/operations/process-metrics.ts";
import { scrapeMetrics } from "../services/operations/scrape.ts";
import type { Runtime } from "../services/runtime.ts";
import { bearerToken } from "./bearer.ts";
import { FOR_PLAIN_TEXT } from "./headers.ts";

type Reply = { text: string; contentType: string };

const asJson = (body: object): Reply => ({ text: JSON.stringify(body), contentType: "application/json" });
const OK = asJson({ status: "ok" });

/** What `serve` and `worker` tell their supervisor. It stands before Next, so it answers from the first moment. */
export class Probes {
  readonly #metrics: ProcessMetrics;
  #stage: { name: "starting" } | { name: "ready" | "draining"; runtime: Runtime } = { name: "starting" };

  readonly #routes = new Map<string, (request: IncomingMessage) => Promise<Reply>>([
    ["/api/live", async () => OK],
    ["/api/health", () => this.#readiness()],
    [
      "/metrics",
      ({ headers }) => scrapeMetrics(this.#runtime(), this.#metrics, bearerToken(headers.authorization)),
    ],
  ]);

  constructor(openStreams: () => number) {
    this.#metrics = startProcessMetrics(openStreams);
  }

  get paths(): string[] {
    return [...this.#routes.keys()];
  }

  enter(name: "ready" | "draining", runtime: Runtime): void {
    this.#stage = { name, runtime };
  }

  /** Gives `false`, and leaves the response alone, if the request is not a probe. */
  answer(request: IncomingMessage, response: ServerResponse): boolean {
    const [path = ""] = (request.url ?? "").split("?");
    const probe = (request.method === "GET" || request.method === "HEAD") && this.#routes.get(path);
    if (!probe) return false;
    nameRoute(path);
    Promise.resolve(request)
      .then(probe)
      .then(
        (reply) => send(response, 200, reply),
        (error: unknown) => refuse(response, isMeleeError(error) ? error : this.#unexpected(error)),
      );
    return true;
  }

  stop(): void {
    this.#metrics.stop();
  }

  async #readiness(): Promise<Reply> {
    if (this.#stage.name === "draining")
      throw new MeleeError("unavailable", "It is draining, and will then stop.");
    if (await isHealthy(this.#runtime())) return OK;
    throw new MeleeError("unavailable", "The database does not answer.");
  }

  #runtime(): Runtime {
    if (this.#stage.name === "starting") throw new MeleeError("unavailable", "It is starting.");
    return this.#stage.runtime;
  }

  #unexpected(error: unknown): MeleeError {
    this.#runtime().log.error({ err: error }, "A probe could not be answered.");
    return new MeleeError("unavailable", "It could not answer. Its log has the cause.");
  }
}

export function refuse(response: ServerResponse, { code, message }: MeleeError): void {
  if (code === "unauthenticated") response.setHeader("www-authenticate", "Bearer");
  send(response, ERROR_CODES[code].status, asJson({ error: { code, message } }));
}

function send(response: ServerResponse, status: number, { text, contentType }: Reply): void {
  const headers = {
    "content-type": contentType,
    "cache-control": "no-store",
    ...FOR_PLAIN_TEXT,
  };
  response.writeHead(status, headers).end(text);
}
