import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest, type RequestOptions } from "node:https";
import { text } from "node:stream/consumers";
import type { KubernetesConfig } from "#lib/contracts/kubernetes.ts";
import { loadKubeconfig } from "./kubeconfig.ts";

/** An API server that has stalled must not hold a worker's slot for ever. */
export const ANSWER_MS = 20_000;

/** The API server's answer, when it is no. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly status: number;
  /** Its own word for the cause, such as `AlreadyExists`. */
  readonly reason: string | undefined;

  constructor(status: number, { message, reason }: { message?: string; reason?: string }) {
    super(message ?? `the API server answered ${status}`);
    this.status = status;
    this.reason = reason;
  }
}

export async function refusalIn(response: IncomingMessage): Promise<Refusal> {
  // A proxy in front of the API server may answer with anything.
  const status = await text(response)
    .then(JSON.parse)
    .catch(() => undefined);
  return new Refusal(response.statusCode ?? 0, status ?? {});
}

export const isRefusal = (error: unknown, status: number): error is Refusal =>
  error instanceof Refusal && error.status === status;

export type Call = { body?: object; signal?: AbortSignal };

export type Cluster = {
  server: string;
  namespace: string;
  /** The path of the namespace's pods. */
  pods: string;
  /** What a connection needs to be let in. Tokens expire, so it is asked for each time. */
  credentials(): Promise<RequestOptions>;
  call<Answer>(method: "GET" | "POST" | "DELETE", path: string, call?: Call): Promise<Answer>;
};

export async function connectCluster({ context, namespace }: KubernetesConfig): Promise<Cluster> {
  const { config, server: address } = await loadKubeconfig(context);
  const server = address.replace(/\/$/, "");
  const request = server.startsWith("http:") ? httpRequest : httpsRequest;

  async function credentials(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    await config.applyToHTTPSOptions(options);
    return options;
  }

  return {
    server,
    namespace,
    pods: `/api/v1/namespaces/${namespace}/pods`,
    credentials,
    async call(method, path, { body, signal } = {}) {
      const { headers, ...options } = await credentials();
      const sent = request(server + path, {
        ...options,
        method,
        headers: { ...headers, "content-type": "application/json", "user-agent": "melee" },
        signal: AbortSignal.any([AbortSignal.timeout(ANSWER_MS), ...(signal ? [signal] : [])]),
      });
      // A failure after the answer has begun is met where the answer is read.
      sent.on("error", () => {}).end(body && JSON.stringify(body));
      const [response] = (await once(sent, "response")) as [IncomingMessage];
      if ((response.statusCode ?? 0) >= 300) throw await refusalIn(response);
      return JSON.parse(await text(response));
    },
  };
}
