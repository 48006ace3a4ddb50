import { expect, it } from "vitest";
import { configSchema } from "#lib/contracts/config.ts";
import { findGaps } from "#lib/guard/safeguards.ts";
import { readEnv } from "#server/env.ts";
import { hasPublicAddress } from "#server/services/guard/public-address.ts";

const limited = (sandbox = {}) => ({ sandbox: { trafficMb: 500, ...sandbox } });

it.each([
  ["namespace", {}, ["traffic", "kernel"]],
  ["vm", {}, ["traffic"]],
  ["vm", { sandbox: { network: { allow: ["pypi.org"] } } }, ["traffic"]],
  ["vm", { sandbox: { network: "off" } }, []],
  ["vm", { ...limited(), limits: { dailyUsd: 10_000 } }, []],
  ["vm", { ...limited(), limits: { dailyUsd: 10_001 } }, ["cap"]],
  ["namespace", limited({ runtime: "runsc" }), ["kernel"]],
  ["namespace", { ...limited(), site: { allowSharedKernel: true } }, []],
  ["docker", limited(), ["kernel"]],
  ["docker", limited({ runtime: "crun" }), ["kernel"]],
  ["docker", limited({ runtime: "runsc" }), []],
  ["docker", limited({ runtime: "io.containerd.kata.v2" }), []],
  ["kubernetes", limited({ runtime: "runsc" }), ["kernel"]],
  ["kubernetes", limited({ kubernetes: { runtimeClassName: "nvidia" } }), ["kernel"]],
  ["kubernetes", limited({ kubernetes: { runtimeClassName: "gvisor" } }), []],
] as const)("the %s sandbox with %j lacks %j", (kind, config, lacking) => {
  expect(findGaps(configSchema.parse(config), kind).map(({ safeguard }) => safeguard)).toEqual(lacking);
});

it.each([
  [{}, false],
  [{ MELEE_LISTEN_HOST: "127.0.0.2", MELEE_URL: "http://localhost:3000" }, false],
  [{ MELEE_LISTEN_HOST: "::1", MELEE_URL: "http://[::1]:3000" }, false],
  [{ MELEE_LISTEN_HOST: "0.0.0.0" }, true],
  [{ MELEE_LISTEN_HOST: "::", MELEE_URL: "http://localhost:3000" }, true],
  [{ MELEE_LISTEN_HOST: "127.0.0.1", MELEE_URL: "https://127.0.0.1.arena.test" }, true],
])("a site with %j has a public address: %s", (variables, isPublic) => {
  expect(hasPublicAddress(readEnv(variables))).toBe(isPublic);
});
