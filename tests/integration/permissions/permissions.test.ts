import { describe, expect, test } from "vitest";
import { afterwards } from "#tests/support/afterwards.ts";
import { CALLERS, type Caller } from "./rules.ts";
import { callEndpoint, ENDPOINTS } from "./site.ts";
import { TABLE } from "./table.ts";
import type { Fields } from "./things.ts";
import { admin, member, owner, runtime, SECRET, suspended } from "./world.ts";

const ACCOUNTS = { visitor: { headers: {} }, member, owner, admin, suspended };
const NAMES = Object.keys(TABLE);

type Call = { caller: Caller | "suspended"; isPrivate?: boolean; spoil?: (input: Fields) => Fields };

async function call(name: string, { caller, isPrivate = false, spoil }: Call) {
  const [, ...parts] = TABLE[name];
  const input: Fields = { headers: ACCOUNTS[caller].headers };
  for (const part of parts)
    Object.assign(input, typeof part === "function" ? await part(isPrivate, caller) : part);

  const endpoint = ENDPOINTS.get(name);
  const { status, text } = await callEndpoint(endpoint, { ...input, ...spoil?.(input) });
  if (caller !== "owner" && caller !== "admin") expect(text).not.toContain(SECRET);
  return { outcome: status === endpoint.success ? "ok" : status, said: `${caller}: ${text.slice(0, 300)}` };
}

test("the table names every procedure and route, and no other", () => {
  expect(NAMES.toSorted()).toEqual([...ENDPOINTS.keys()].sort());
});

// The OpenAPI document repeats the claim, and a visitor to such a route is under no rate limit.
test("a REST route says that it needs a token just if the table turns visitors away", () => {
  const untrue = [...ENDPOINTS].filter(
    ([name, { needsToken }]) =>
      needsToken !== undefined && needsToken !== (TABLE[name]?.[0].public[0] === 401),
  );
  expect(untrue.map(([name]) => name)).toEqual([]);
});

test.each(NAMES)(
  "%s answers a visitor, another member, the owner and an admin as the table says",
  async (name) => {
    const [rule] = TABLE[name];
    for (const isPrivate of rule.private ? [false, true] : [false]) {
      for (const [index, caller] of CALLERS.entries()) {
        const { outcome, said } = await call(name, { caller, isPrivate });
        expect(outcome, `${isPrivate ? "private" : "public"}, ${said}`).toBe(
          rule[isPrivate ? "private" : "public"][index],
        );
      }
    }
  },
);

describe("every procedure and route", () => {
  test("keeps a visitor out of a members-only site", async () => {
    runtime.config.site.membersOnly = true;
    afterwards(() => Object.assign(runtime.config.site, { membersOnly: false }));
    for (const [name, [{ outsider = 401 }]] of Object.entries(TABLE)) {
      const { outcome, said } = await call(name, { caller: "visitor" });
      expect.soft(outcome, `${name}, ${said}`).toBe(outsider);
    }
  });

  test("refuses a suspended account, even an admin's", async () => {
    for (const [name, [rule]] of Object.entries(TABLE)) {
      const { outcome, said } = await call(name, { caller: "suspended" });
      expect.soft(outcome, `${name}, ${said}`).toBe(rule.suspended ?? 403);
    }
  });

  /** Postgres stores a NUL in no text, so one that reached a query would be a 500. */
  function withNul(value: unknown = "a"): unknown {
    if (typeof value !== "object" || value === null) return `${value}\0`;
    if (Array.isArray(value)) return value.map((item) => withNul(item));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withNul(item)]));
  }

  const withText = [...ENDPOINTS].flatMap(([name, { path, fields }]) => {
    const spoilable = new Set([...fields, ...(path.match(/(?<=\{)\w+/g) ?? [])]);
    return spoilable.size > 0 ? [[name, spoilable] as const] : [];
  });

  test.each(withText)(
    "takes or refuses a NUL in any field, and never fails on it: %s",
    async (name, fields) => {
      for (const field of fields) {
        const spoil = (input: Fields) => ({ [field]: withNul(input[field]) });
        const { outcome, said } = await call(name, { caller: "admin", spoil });
        expect.soft(["ok", 400, 404], `${field}, ${said}`).toContain(outcome);
      }
    },
  );
});
