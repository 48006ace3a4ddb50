import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test, vi } from "vitest";
import { storageSchema } from "#lib/contracts/storage.ts";
import { readEnv } from "#server/env.ts";
import { openBlobs } from "#server/store/open-blobs.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { testVariables } from "#tests/support/variables.ts";

// What a real server does is in tests/heavy/storage. These are the refusals that SeaweedFS cannot be made to give.

const NAMED_KEYS = { accessKeyIdEnv: "S3_KEY_ID", secretAccessKeyEnv: "S3_SECRET" };

/** A bucket that has no objects, and answers each write with one of S3's errors. */
async function refusingBucket(status: number, code: string, keys: object = NAMED_KEYS) {
  const requests: unknown[] = [];
  const server = createServer((asked, response) => {
    requests.push(asked.url);
    const body = `<Error><Code>${code}</Code><Message>private words</Message></Error>`;
    asked.resume().on("end", () => response.writeHead(asked.method === "HEAD" ? 404 : status).end(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterwards(() => server.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const variables = {
    MELEE_HOME: await createTestFolder(),
    S3_KEY_ID: "id",
    S3_SECRET: "secret",
    AWS_REGION: "",
  };
  const storage = storageSchema.parse({ bucket: "files", endpoint, ...keys });
  return { blobs: openBlobs(readEnv(testVariables(variables)), { storage }), endpoint, requests };
}

test.each([
  [403, "QuotaExceeded", "storage_full", "is full"],
  [507, "XMinioStorageFull", "storage_full", "is full"],
  [400, "AuthorizationHeaderMalformed", "unavailable", "is in another region"],
  [403, "RequestTimeTooSkewed", "unavailable", "Set this machine's clock right"],
  [405, "MethodNotAllowed", "unavailable", "answered with status 405"],
])("status %i with %s is told in Melee's words, and not the server's", async (status, name, code, words) => {
  const { blobs } = await refusingBucket(status, name);
  const error = await blobs.put(Buffer.from("x")).catch((thrown) => thrown);
  expect(error).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(error.message).not.toMatch(/private words|127\.0\.0\.1/);
});

test("a bucket with no keys says so, and under test nobody asks a metadata service for some", async () => {
  const { blobs, endpoint, requests } = await refusingBucket(403, "AccessDenied", {});
  // Were it to ask, it would ask this test's own server.
  vi.stubEnv("AWS_EC2_METADATA_SERVICE_ENDPOINT", endpoint);
  afterwards(() => vi.unstubAllEnvs());
  await expect(blobs.probe()).rejects.toThrow("needs keys, and none were found");
  expect(requests).toEqual([]);
});
