import { once } from "node:events";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isPublicAddress } from "#server/engine/network/addresses.ts";
import { MOST_CONNECTIONS, MOST_REPORTS } from "#server/engine/network/gate.ts";
import { policyRefusal } from "#server/engine/network/policy.ts";
import { Traffic } from "#server/engine/network/traffic.ts";
import { PUBLIC_ADDRESS, startWeb } from "#tests/support/web.ts";

const start = (options?: Parameters<typeof startWeb>[1]) => startWeb((_, answer) => answer.end(), options);
const at = (host: string) => new URL(`http://${host}`);

describe("addresses", () => {
  it("are not public in any special range", () => {
    const special = `0.0.0.0 10.1.2.3 100.64.0.1 127.255.0.1 169.254.0.1 172.31.255.255 192.168.0.1 198.19.0.1
      224.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:0:0 64:ff9b:: fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff02::1
      2002:7f00:1:: 2001:0:1::1 64:ff9b:1::b00:1 ::ffff:0:7f00:1 nonsense`;
    expect(special.split(/\s+/).filter(isPublicAddress)).toEqual([]);
  });

  it("are public just outside those ranges", () => {
    const outside = ["9.255.255.255", "11.0.0.0", "100.128.0.0", "172.32.0.0", "2a00::1", "64:ff9b::b00:0"];
    expect(outside.filter(isPublicAddress)).toEqual(outside);
  });

  it("get the same answer when wrapped in IPv6", async () => {
    const wrapped = fc.property(fc.ipV4(), fc.constantFrom("::ffff:", "64:ff9b::"), (address, prefix) => {
      expect(isPublicAddress(prefix + address)).toBe(isPublicAddress(address));
    });
    await fc.assert(wrapped, { seed: 1, numRuns: 500 });
  });
});

it.each([
  ["Example.com", "example.com", true],
  ["https://example.com/simple", "example.com", true],
  ["example.com", "a.example.com", false],
  ["*.example.com", "a.b.example.com", true],
  ["*.example.com", "badexample.com", false],
  ["example.com", "example.com.other.test", false],
  ["bücher.test", "xn--bcher-kva.test", true],
])("the allow list's entry %s covers %s: %s", (entry, host, allowed) => {
  expect(policyRefusal({ allow: [entry] }, host) === null).toBe(allowed);
});

describe("the gate", () => {
  it.each([
    ...["127.0.0.1", "2130706433", "0x7f.1", "0177.0.0.1", "127.1", "0", "[::1]", "[::ffff:127.0.0.1]"],
    ...["[64:ff9b::7f00:1]", "private.test", "link-local.test", "mixed.test", "mapped.test", "ARENA.test.:8"],
    ...["arena-alias.test", "this-machine.test", "neighbour.test", "site.test:25"],
  ])("refuses %s and dials nothing", async (host) => {
    const { gate, dialled, hosts } = await start();
    await expect(gate.connect(at(host))).rejects.toMatchObject({ status: 403 });
    expect(dialled).toEqual([]);
    expect(hosts).toMatchObject([{ allowed: false, reason: expect.any(String) }]);
  });

  it("dials the address that it checked, and checks again when the name changes its answer", async () => {
    const answers = [[PUBLIC_ADDRESS], ["127.0.0.1"]];
    const { gate, dialled, hosts } = await start({ resolve: async () => answers.shift() ?? [] });
    await gate.connect(at("site.test:81"));
    await expect(gate.connect(at("site.test:81"))).rejects.toThrow("not a public address");
    expect(dialled).toEqual([`${PUBLIC_ADDRESS}:81`]);
    expect(hosts.map(({ allowed }) => allowed)).toEqual([true, false]);
  });

  it.each(["off", { allow: ["other.test"] }])(
    "looks up no name that the policy %j refuses",
    async (policy) => {
      const { gate, lookups } = await start({ policy: policy as "off" });
      await expect(gate.connect(at("secret.site.test"))).rejects.toMatchObject({ status: 403 });
      expect(lookups).toEqual([]);
    },
  );

  it("reports each host once, and only so many", async () => {
    const { gate, hosts } = await start({ policy: { allow: ["site.test"] } });
    for (let n = 0; n < 3 * MOST_REPORTS; n += 1) await gate.connect(at(`n${n >> 1}.test`)).catch(() => {});
    await gate.connect(at("site.test"));
    expect(new Set(hosts.map(({ host }) => host)).size).toBe(MOST_REPORTS + 1);
    expect(hosts).toHaveLength(MOST_REPORTS + 1);
  });

  it.each([
    ["no traffic limit", undefined],
    ["a traffic limit", new Traffic(1)],
  ])(
    "with %s, bounds its connections, frees a place when one closes, and ends them all with the attempt",
    async (_, traffic) => {
      const { gate } = await start({ traffic });
      const connect = () => gate.connect(at("site.test"));
      const first = await connect();
      const others = await Promise.all(Array.from({ length: MOST_CONNECTIONS - 1 }, connect));
      await expect(connect()).rejects.toMatchObject({ status: 503 });
      await once(first.destroy(), "close");
      others.push(await connect());
      gate.close();
      expect(others.filter(({ destroyed }) => !destroyed)).toEqual([]);
    },
  );
});
