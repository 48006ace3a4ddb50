import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { REQUEST_LIMITS } from "#lib/contracts/input.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { FollowedRequests } from "./followed-requests.ts";
import { Probes } from "./probes.ts";

export type Address = { host: string; port: number };

export type Listener = Address & {
  server: Server;
  /** Where a browser on this machine finds it. */
  url: string;
  probes: Probes;
  /** Requests other than probes wait until this is called. */
  answerWith(handler: RequestListener): void;
  /** Takes no more connections, and lets requests in flight finish until `patience` aborts. */
  drain(patience: AbortSignal): Promise<void>;
  close(): void;
};

const SERVER_OPTIONS = {
  // Longer than a reverse proxy keeps an idle connection, so that it never reuses one that is closing.
  keepAliveTimeout: 75_000,
  maxHeaderSize: REQUEST_LIMITS.headerBytes,
  headersTimeout: REQUEST_LIMITS.headerSeconds * 1000,
  requestTimeout: REQUEST_LIMITS.bodySeconds * 1000,
  // How late either time-out may be noticed.
  connectionsCheckingInterval: 2000,
};

const REFUSALS: Record<string, (address: Address) => string> = {
  EADDRINUSE: ({ host, port }) => `Port ${port} is in use on ${host}. Choose another with --port.`,
  EACCES: ({ port }) => `This user may not listen on port ${port}. Choose one above 1023 with --port.`,
  EADDRNOTAVAIL: ({ host }) => `${host} is not an address of this machine. Choose another with --host.`,
};

/** Takes the port at once, so that a clash is known before any slow work. Port 0 takes any free one. */
export async function listen(address: Address): Promise<Listener> {
  const handler = Promise.withResolvers<RequestListener>();
  const requests = new FollowedRequests();
  const probes = new Probes(() => requests.openStreams);
  const server = createServer(SERVER_OPTIONS, (request, response) =>
    requests.follow(request, response, async () => {
      if (!probes.answer(request, response)) (await handler.promise)(request, response);
    }),
  );
  await once(server.listen(address), "listening").catch((error: NodeJS.ErrnoException) => {
    probes.stop();
    const known = REFUSALS[error.code ?? ""]?.(address);
    throw new MeleeError("bad_input", known ?? `Cannot listen on "${address.host}": ${messageOf(error)}`);
  });

  const { port } = server.address() as AddressInfo;
  return {
    server,
    host: address.host,
    port,
    url: `http://${urlHost(address.host)}:${port}`,
    probes,
    answerWith: handler.resolve,
    drain(patience) {
      server.close();
      return requests.finish(patience);
    },
    close() {
      probes.stop();
      server.close();
      server.closeAllConnections();
    },
  };
}

function urlHost(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "127.0.0.1";
  return isIPv6(host) ? `[${host}]` : host;
}
