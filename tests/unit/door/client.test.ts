import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { configSchema } from "#lib/contracts/config.ts";
import { readEnv } from "#server/env.ts";
import { findClient, networksOf } from "#server/site/client.ts";
import { isRebound } from "#server/site/rebinding.ts";

const nobody = networksOf([]);
const proxies = networksOf(["loopback", "10.0.0.0/8", "2001:db8:ffff::1"]);

describe("a client's address", () => {
  it.each([
    ["203.0.113.7", "203.0.113.7"],
    ["::ffff:203.0.113.7", "203.0.113.7"],
    ["2001:db8:1:2:a:b:c:d", "2001:db8:1:2::/64"],
    ["2001:DB8:0001:2::9", "2001:db8:1:2::/64"],
    ["2001:db8::3:4:5:6:7", "2001:db8:0:3::/64"],
    ["fe80::1%eth0", "fe80:0:0:0::/64"],
    [undefined, "unknown"],
  ])("of the socket %s is %s, whatever X-Forwarded-For says", (peer, client) => {
    expect(findClient(peer, "198.51.100.1", nobody)).toBe(client);
  });

  it.each([
    ["203.0.113.7", "203.0.113.7"],
    ["203.0.113.7, 10.1.1.1,2001:db8:ffff::1", "203.0.113.7"],
    ["203.0.113.7:50123", "203.0.113.7"],
    ["[2001:db8:1:2::3]:443", "2001:db8:1:2::/64"],
    ["::ffff:cb00:7107", "203.0.113.7"],
    ["10.2.2.2", "10.2.2.2"],
    ["203.0.113.7, unknown", "10.0.0.1"],
    ["", "10.0.0.1"],
  ])("behind a trusted proxy that says %j is %s", (forwardedFor, client) => {
    expect(findClient("::ffff:10.0.0.1", forwardedFor, proxies)).toBe(client);
  });

  it.each(["127.8.9.10", "::1", "::ffff:127.0.0.1"])(
    "of %s is this machine's, unless a proxy there passed it on",
    (peer) => {
      expect(findClient(peer, "", nobody)).toBe("loopback");
      expect(findClient(peer, "", proxies)).toBe("loopback");
      expect(findClient(peer, "203.0.113.7", nobody)).toBe("proxied");
      expect(findClient(peer, "unknown", proxies)).toBe("proxied");
    },
  );

  it("cannot be chosen by anything that the client sends through a proxy", async () => {
    const claims = fc.array(fc.oneof(fc.ipV4(), fc.ipV6(), fc.constant("127.0.0.1"), fc.string()));
    const property = fc.property(claims, (claimed) => {
      expect(findClient("10.0.0.1", [...claimed, "203.0.113.7"].join(", "), proxies)).toBe("203.0.113.7");
    });
    await fc.assert(property, { seed: 8 });
  });

  it("is a /64 or an IPv4 address for any IPv6 address", async () => {
    const property = fc.property(fc.ipV6(), (peer) => {
      expect(findClient(peer, "", nobody)).toMatch(/^([\da-f]{1,4}:){4}:\/64$|^[\d.]+$|^loopback$/);
    });
    await fc.assert(property, { seed: 8, numRuns: 500 });
  });
});

describe("the settings", () => {
  it.each([
    [{ site: { trustedProxies: ["nginx"] } }, "expected loopback, private, an address"],
    [{ site: { trustedProxies: ["10.0.0.0/33"] } }, "expected loopback, private, an address"],
    [{ rateLimits: { submit: 5 } }, "expected off, or a count"],
    [{ rateLimits: { submits: "off" } }, "submits"],
  ])("refuse %j", (config, message) => {
    expect(configSchema.safeParse(config).error?.issues[0]?.message).toContain(message);
  });
});

describe("a loopback arena on port 3000", () => {
  const env = readEnv({ MELEE_URL: "http://arena.example.com:3000" });

  it.each([
    "127.0.0.1:3000",
    "[::1]:3000",
    "localhost:3000",
    "localhost.:3000",
    "localhost.localdomain:3000",
    "laptop:3000",
    "laptop.local:3000",
    "laptop.home.arpa:3000",
    "host.docker.internal:3000",
    "ARENA.example.com:3000",
    "proxied.example.com",
    "proxied.example.com:8443",
  ])("answers to %s", (host) => expect(isRebound(env, host, 3000)).toBe(false));

  it.each([
    "stranger.example:3000",
    "localhost.stranger.example:3000",
    "stranger.example.:3000",
    "test.example:3000",
    "a.local.example:3000",
    "a b",
  ])("does not answer to %s", (host) => expect(isRebound(env, host, 3000)).toBe(true));
});
