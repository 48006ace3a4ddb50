import { isIP, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { NetworkPolicy } from "#lib/contracts/config.ts";
import { hostOf, isAmong, isPublicAddress, portOf } from "./addresses.ts";
import { policyRefusal } from "./policy.ts";
import { type Connection, metered, type Traffic } from "./traffic.ts";
import { REAL_WIRES, type Wires } from "./wires.ts";

export const MOST_CONNECTIONS = 128;
/** Of allowed hosts, and again of refused ones, so that neither kind can hide the other. */
export const MOST_REPORTS = 200;
const CONNECT_MS = 20_000;
const LOOKUP_TURN_MS = 2000;
const LONGEST_NAME = 253;
const MAIL_PORT = 25;
/** A look-up and a handshake carry nothing of the agent's, and are traffic all the same. */
const CONNECTING_BYTES = 1024;

export type HostReport = { host: string; allowed: boolean; reason?: string };

export type GateOptions = {
  policy: NetworkPolicy;
  /** Melee's own site, where an agent could read the other entries and learn who made them. */
  siteUrl?: string;
  /** With none, there is no limit. */
  traffic?: Traffic;
  onHost(report: HostReport): void;
  wires?: Wires;
};

/** One attempt's only way to other machines. */
export interface Gate {
  /** Connects to a URL's host and port, or throws a `NetworkError`. */
  connect(url: URL): Promise<Connection>;
  close(): void;
}

export class NetworkError extends Error {
  override readonly name = "NetworkError";
  /** What a proxy answers. */
  readonly status: 403 | 502 | 503;

  constructor(status: NetworkError["status"], message: string) {
    super(message);
    this.status = status;
  }
}

function blocked(host: string, reason: string): NetworkError {
  return new NetworkError(403, `${host} is blocked: ${reason}.`);
}

export function openGate({ policy, siteUrl, traffic, onHost, wires = REAL_WIRES }: GateOptions): Gate {
  const site = siteUrl === undefined ? undefined : hostOf(new URL(siteUrl));
  const closing = new AbortController();
  const report = onceEach(onHost, closing.signal);
  const open = new Set<Connection>();
  /** Those that are still being made too. */
  let connections = 0;
  let lookups: Promise<unknown> = Promise.resolve();

  /**
   * One at a time: lookups share a few threads with every other trial's calls to its provider. A slow one
   * holds up the next only for a moment, so that one dead name cannot stall a whole page.
   */
  async function resolve(host: string): Promise<string[]> {
    if (isIP(host)) return [host];
    const turn = lookups;
    const found = turn.then(() => (closing.signal.aborted ? [] : wires.resolve(host))).catch(() => []);
    lookups = turn.then(() => Promise.race([found, sleep(LOOKUP_TURN_MS, null, { ref: false })]));
    return found;
  }

  function refuse(host: string, reason: string): never {
    report({ host, allowed: false, reason });
    throw blocked(host, reason);
  }

  function cutAll(): void {
    for (const connection of open) connection.destroy();
  }

  /** The first bytes that do not fit cut every connection. That is always reported, however many hosts have been. */
  function spend(limited: Traffic, host: string, bytes: number): boolean {
    if (limited.isUsedUp) return false;
    if (limited.spend(bytes)) return true;
    if (!closing.signal.aborted) onHost({ host, allowed: false, reason: limited.reason });
    cutAll();
    return false;
  }

  async function checkedAddresses(host: string, port: number): Promise<string[]> {
    if (host.length > LONGEST_NAME) refuse(host.slice(0, LONGEST_NAME), "its name is too long");
    const refusal = policyRefusal(policy, host);
    if (refusal) refuse(host, refusal);
    if (port === MAIL_PORT) refuse(host, `port ${MAIL_PORT} is for mail`);
    if (host === site) refuse(host, "it is this service's own address");
    if (traffic?.isUsedUp) refuse(host, traffic.reason);
    if (traffic && !spend(traffic, host, CONNECTING_BYTES)) throw blocked(host, traffic.reason);

    const addresses = await resolve(host);
    if (!addresses.every(isPublicAddress)) refuse(host, "it is not a public address");
    const own = [...wires.ownRanges(), ...(site ? await resolve(site) : [])];
    if (addresses.some((address) => isAmong(address, own))) refuse(host, "it is this service's own address");
    report({ host, allowed: true });
    if (addresses.length === 0) throw new NetworkError(502, `${host} was not found.`);
    return addresses;
  }

  async function dial(host: string, port: number): Promise<Socket> {
    const addresses = await checkedAddresses(host, port);
    const signal = AbortSignal.any([closing.signal, AbortSignal.timeout(CONNECT_MS)]);
    try {
      signal.throwIfAborted();
      return await wires.dial(addresses, port, signal);
    } catch {
      throw new NetworkError(502, `${host} did not answer on port ${port}.`);
    }
  }

  return {
    async connect(url) {
      if (connections >= MOST_CONNECTIONS) {
        throw new NetworkError(503, `${MOST_CONNECTIONS} connections are open already. Close some first.`);
      }
      connections += 1;
      const host = hostOf(url);
      const socket = await dial(host, portOf(url)).catch((error) => {
        connections -= 1;
        throw error;
      });
      const connection: Connection = traffic
        ? metered(socket, (bytes) => spend(traffic, host, bytes))
        : socket;
      open.add(connection);
      if (closing.signal.aborted) connection.destroy();
      return connection
        .on("error", () => connection.destroy())
        .once("close", () => {
          connections -= 1;
          open.delete(connection);
        });
    },
    close() {
      closing.abort();
      cutAll();
    },
  };
}

/** Passes on each host's first report, until the attempt has ended. */
function onceEach(tell: GateOptions["onHost"], ended: AbortSignal): GateOptions["onHost"] {
  const told = { allowed: new Set<string>(), refused: new Set<string>() };
  return (report) => {
    const hosts = report.allowed ? told.allowed : told.refused;
    if (ended.aborted || hosts.has(report.host) || hosts.size >= MOST_REPORTS) return;
    hosts.add(report.host);
    tell(report);
  };
}
