import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type GateOptions, type HostReport, openGate } from "#server/engine/network/gate.ts";
import { createProxy } from "#server/engine/network/proxy.ts";
import { REAL_WIRES, type Wires } from "#server/engine/network/wires.ts";
import { afterwards } from "./afterwards.ts";

/** These addresses are only labels: the dialler below notes them, and connects to loopback instead. */
export const PUBLIC_ADDRESS = "11.0.0.1";
const NAMES: Record<string, string[]> = {
  "private.test": ["10.0.0.1"],
  "link-local.test": ["169.254.0.1"],
  "mixed.test": [PUBLIC_ADDRESS, "127.0.0.1"],
  "mapped.test": ["::ffff:192.168.0.1"],
  "arena.test": ["11.0.0.2"],
  "arena-alias.test": ["64:ff9b::b00:2"],
  "this-machine.test": ["11.0.0.3"],
  "neighbour.test": ["2a00:1::2"],
  "absent.test": [],
};

export async function listenOnLoopback(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterwards(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

type Options = Partial<Pick<GateOptions, "policy" | "traffic"> & Pick<Wires, "resolve">>;

/** A gate and a proxy onto a made-up web, in which every address leads to one server on loopback. */
export async function startWeb(
  site: RequestListener | Server,
  { policy = "public", resolve, traffic }: Options = {},
) {
  const port = await listenOnLoopback(typeof site === "function" ? createServer(site) : site);
  const seen = { lookups: [] as string[], dialled: [] as string[], hosts: [] as HostReport[] };
  const wires: Wires = {
    async resolve(name) {
      seen.lookups.push(name);
      return NAMES[name] ?? resolve?.(name) ?? [PUBLIC_ADDRESS];
    },
    dial(addresses, askedPort, signal) {
      seen.dialled.push(`${addresses}:${askedPort}`);
      return REAL_WIRES.dial(["127.0.0.1"], port, signal);
    },
    ownRanges: () => ["11.0.0.3", "2a00:1::1/64"],
  };
  const gate = openGate({
    policy,
    traffic,
    wires,
    siteUrl: "https://arena.test",
    onHost: (host) => seen.hosts.push(host),
  });
  afterwards(gate.close);
  return { ...seen, port, gate, onProxyConnection: createProxy(gate) };
}
