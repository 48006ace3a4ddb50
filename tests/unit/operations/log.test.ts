import { DrizzleQueryError } from "drizzle-orm";
import { expect, test } from "vitest";
import { duringRequest } from "#server/current-request.ts";
import { createLog } from "#server/log.ts";

function capture() {
  const lines: string[] = [];
  return { lines, log: createLog("info", { write: (line) => void lines.push(line) }) };
}

test("a failed query is logged with its cause, and without its values", () => {
  const { lines, log } = capture();
  const refusal = Object.assign(new Error("null value in a column"), {
    code: "23502",
    detail: "Failing row contains (my secret task).",
    parameters: ["my secret task"],
  });
  log.error(
    { err: new DrizzleQueryError("insert into battles values ($1)", ["my secret task"], refusal) },
    "Failed.",
  );

  expect(lines.join()).not.toContain("secret");
  expect(JSON.parse(lines[0]).err).toMatchObject({
    message: "Failed query: insert into battles values ($1)",
    stack: expect.stringContaining("log.test.ts"),
    cause: { message: "null value in a column", code: "23502" },
  });
});

test("an error that is its own cause, or no error at all, is still one line", () => {
  const { lines, log } = capture();
  const circular = new Error("two\nlines");
  circular.cause = circular;
  log.error({ err: circular }, "Failed.");
  log.error({ err: { authorization: "Bearer secret" } }, "Failed.");

  expect(lines.map((line) => line.trimEnd().split("\n").length)).toEqual([1, 1]);
  expect(lines.join()).not.toContain("secret");
});

test("a line carries the id of its request, until that request has ended", () => {
  const { lines, log } = capture();
  const request = { id: "request-1", ended: false };
  duringRequest(request, () => {
    log.info("During.");
    request.ended = true;
    log.info("After.");
  });
  log.info("Outside.");

  expect(lines.map((line) => JSON.parse(line).requestId)).toEqual(["request-1", undefined, undefined]);
});
