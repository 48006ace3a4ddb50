import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { RATE_LIMITS } from "#lib/contracts/rate-limits.ts";
import { describeWait } from "#lib/display/wait.ts";
import { checkJsonSize } from "#lib/formats/json-size.ts";
import { ROUTES } from "#server/rest/router.ts";
import { readUpload } from "#server/rest/upload.ts";
import { PROCEDURES } from "#server/trpc/answer.ts";
import { unboundedIn } from "#tests/support/schema-bounds.ts";

/** Free-form JSON, which only the limits on a whole body hold. */
const FREE_FORM = ["models.declare.settings.providerOptions", "models.declare (shared)"];

describe("inputs", () => {
  it("bound every string and list, in every procedure and route", () => {
    const unbounded = [
      ...[...PROCEDURES].flatMap(([name, { _def }]) =>
        _def.inputs.flatMap((input) => unboundedIn(input, name)),
      ),
      ...ROUTES.flatMap(({ name, query, body }) =>
        [query, body].flatMap((schema) => (schema ? unboundedIn(schema, name) : [])),
      ),
    ];
    expect(unbounded.filter((path) => !FREE_FORM.some((free) => path.startsWith(free)))).toEqual([]);
  });

  it("are walked to the bottom", () => {
    const schema = z.object({
      fine: z.array(z.string().regex(/^[a+]{1,9}$/)).max(2),
      list: z.array(z.int()),
      deep: z.object({ either: z.union([z.int(), z.string().regex(/^a+$/)]).nullish() }).optional(),
      map: z.record(z.string(), z.uuid()),
    });
    expect(unboundedIn(schema, "it")).toEqual(["it.list", "it.deep.either", "it.map (a key)"]);
  });
});

describe("JSON", () => {
  const nested = (depth: number, inner = "") => "[".repeat(depth) + inner + "]".repeat(depth);

  it("may be 100 deep, and no deeper", () => {
    expect(() => checkJsonSize(nested(100))).not.toThrow();
    expect(() => checkJsonSize(nested(101))).toThrow("nested more than 100 deep");
  });

  it("may hold 250,000 values, and no more", () => {
    expect(() => checkJsonSize(JSON.stringify(Array(249_999).fill(0)))).not.toThrow();
    expect(() => checkJsonSize(JSON.stringify(Array(250_000).fill(0)))).toThrow("more than 250,000 values");
  });

  it("is measured alike whatever its strings hold", async () => {
    const text = fc.string({ unit: fc.constantFrom(...'[]{},"\\a') });
    const property = fc.property(text, (awkward) => {
      const after = (depth: number) => `[${JSON.stringify(awkward)},${nested(depth)}]`;
      expect(() => checkJsonSize(after(99))).not.toThrow();
      expect(() => checkJsonSize(after(100))).toThrow("nested");
    });
    await fc.assert(property, { seed: 8 });
  });
});

describe("a form", () => {
  function send(parts: number) {
    const field = (name: string) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n{}\r\n`;
    const body = `${field("submission")}${field("other").repeat(parts - 1)}--b--`;
    const headers = { "content-type": "multipart/form-data; boundary=b" };
    return readUpload(new Request("http://arena.test", { method: "POST", headers, body }));
  }

  it("may have 5,000 parts, and no more", async () => {
    expect(await send(5000)).toMatchObject({ fields: {} });
    await expect(send(5001)).rejects.toThrow("more than 5,000 parts");
  });
});

it.each([
  [1, "1 second"],
  [59, "59 seconds"],
  [61, "2 minutes"],
  [3600, "60 minutes"],
  [7201, "3 hours"],
])("a wait of %d seconds is said as %s", (seconds, words) => expect(describeWait(seconds)).toBe(words));

it("the limits page gives every rate limit's default", () => {
  const page = readFileSync("docs/limits.md", "utf8");
  const rows = Object.entries(RATE_LIMITS).map(
    ([name, { count, seconds }]) =>
      `| \`${name}\` | ${count.toLocaleString("en-US")} in ${describeWait(seconds)} |`,
  );
  expect(rows.filter((row) => !page.includes(row))).toEqual([]);
});
