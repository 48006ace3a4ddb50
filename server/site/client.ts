import { BlockList, isIP, SocketAddress } from "node:net";
import { OWN_MACHINE } from "../services/rate-limit.ts";

/** Next's handlers cannot see the socket, so the server writes this header, over any that the client sent. */
export const CLIENT_HEADER = "x-melee-client";

const NAMED_NETWORKS: Record<string, string[]> = {
  loopback: ["127.0.0.0/8", "::1"],
  private: ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"],
};

type Networks = (address: string) => boolean;

export function networksOf(names: readonly string[]): Networks {
  const list = new BlockList();
  for (const network of names.flatMap((name) => NAMED_NETWORKS[name] ?? name)) {
    const [address = "", bits] = network.split("/");
    if (bits === undefined) list.addAddress(address, familyOf(address));
    else list.addSubnet(address, Number(bits), familyOf(address));
  }
  return (address) => list.check(address, familyOf(address));
}

export const isLoopback = networksOf(["loopback"]);

/** Who a request counts against. It is never `undefined`, which would lift every limit. */
export function clientOf(headers: Headers): string {
  return headers.get(CLIENT_HEADER) ?? "unknown";
}

/**
 * Each proxy adds the address that it heard from to the end of `X-Forwarded-For`. So the list is read from its end,
 * for as long as a trusted proxy wrote it: what stands before that is only the client's word.
 */
export function findClient(peer: string | undefined, forwardedFor: string, isTrusted: Networks): string {
  let address = readAddress(peer ?? "");
  if (!address) return "unknown";
  const hops = forwardedFor.split(",");
  while (isTrusted(address)) {
    const before = readAddress(hops.pop() ?? "");
    if (!before) break;
    address = before;
  }
  // What a proxy on this machine passes on may be anyone's, so it is not spared as the operator's own.
  if (isLoopback(address)) return forwardedFor ? "proxied" : OWN_MACHINE;
  return isIP(address) === 6 ? networkOf(address) : address;
}

/** One spelling for each address. Some proxies add a port, and a dual-stack socket wraps IPv4 in IPv6. */
function readAddress(text: string): string | null {
  const bare = text
    .trim()
    .replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2")
    .replace(/%.*/, "");
  if (!isIP(bare)) return null;
  const { address } = new SocketAddress({ address: bare, family: familyOf(bare) });
  return address.replace(/^::ffff:(?=\d+\.)/, "");
}

/** A home or a server is given a whole /64, and may use any address in it. */
function networkOf(address: string): string {
  const [head = [], tail = []] = address.split("::").map((part) => part.split(":").filter(Boolean));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  return `${groups.slice(0, 4).join(":")}::/64`;
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 6 ? "ipv6" : "ipv4";
}
