import type * as Aws from "@aws-sdk/client-s3";
import type { StorageConfig } from "#lib/contracts/storage.ts";
import { StorageFault } from "#lib/storage-fault.ts";
import type { Env } from "../../env.ts";

/** With the SDK's back-off, these ride out a few seconds of trouble. */
const MOST_ATTEMPTS = 5;

const CONNECTIONS = {
  connectionTimeout: 5000,
  socketTimeout: 30_000,
  // A download holds its socket for as long as its reader likes, so a limit would let readers starve trials.
  httpAgent: { maxSockets: Number.POSITIVE_INFINITY },
  httpsAgent: { maxSockets: Number.POSITIVE_INFINITY },
};

export type Bucket = {
  client: Aws.S3;
  /** For a request that must never be in flight twice. */
  unretried: Aws.S3;
  /** Where a name under the arena's prefix is. */
  at(name: string): { Bucket: string; Key: string };
};

export async function connectBucket(storage: StorageConfig, variables: Env["variables"]): Promise<Bucket> {
  const { bucket, endpoint, prefix, pathStyle = endpoint !== undefined } = storage;
  const options: Aws.S3ClientConfig = {
    endpoint,
    region: storage.region ?? (variables.AWS_REGION || "us-east-1"),
    followRegionRedirects: endpoint === undefined,
    forcePathStyle: pathStyle,
    credentials: keysOf(storage, variables),
    defaultsMode: "standard",
    requestHandler: CONNECTIONS,
    // Many servers refuse Amazon's newer checksums. The signature already covers each body's SHA-256.
    requestChecksumCalculation: "WHEN_REQUIRED",
    responseChecksumValidation: "WHEN_REQUIRED",
  };
  // It is large and few arenas need it, so no bundle holds it.
  const { S3 } = await import(/* turbopackIgnore: true */ "@aws-sdk/client-s3");
  return {
    client: new S3({ ...options, maxAttempts: MOST_ATTEMPTS }),
    unretried: new S3({ ...options, maxAttempts: 1 }),
    at: (name) => ({ Bucket: bucket, Key: prefix ? `${prefix}/${name}` : name }),
  };
}

/** With none named, the SDK looks in its usual places. */
function keysOf(
  { accessKeyIdEnv, secretAccessKeyEnv }: StorageConfig,
  variables: Env["variables"],
): Aws.S3ClientConfig["credentials"] {
  if (!accessKeyIdEnv || !secretAccessKeyEnv) return undefined;
  function read(name: string): string {
    const value = variables[name]?.trim();
    if (value) return value;
    const message = `${name}, which should hold a key to the bucket, is not set. Set it, and start Melee again.`;
    throw new StorageFault("unavailable", message);
  }
  return { accessKeyId: read(accessKeyIdEnv), secretAccessKey: read(secretAccessKeyEnv) };
}

/** Every object whose name starts with `start`, by its name under the arena's prefix. */
export async function* objectsIn(
  { client, at }: Bucket,
  start: string,
): AsyncGenerator<{ name: string; bytes: number; modifiedAt: Date }> {
  const { Bucket, Key: Prefix } = at(start);
  let ContinuationToken: string | undefined;
  do {
    const page = await client.listObjectsV2({ Bucket, Prefix, ContinuationToken });
    for (const { Key = "", Size = 0, LastModified = new Date() } of page.Contents ?? []) {
      yield { name: Key.slice(at("").Key.length), bytes: Size, modifiedAt: LastModified };
    }
    ContinuationToken = page.NextContinuationToken;
  } while (ContinuationToken);
}

export async function exists({ client, at }: Bucket, name: string): Promise<boolean> {
  return client.headObject(at(name)).then(() => true, falseIfNoObject);
}

/** Gives `false` if there is nothing to copy. */
export async function copy(bucket: Bucket, from: string, to: string): Promise<boolean> {
  const { Bucket, Key } = bucket.at(from);
  try {
    await bucket.client.copyObject({ ...bucket.at(to), CopySource: `${Bucket}/${Key}` });
    return true;
  } catch (error) {
    // Servers differ in what they call a missing source.
    if (await exists(bucket, from)) throw error;
    return false;
  }
}

export function falseIfNoObject(error: Error): false {
  if (error.name !== "NoSuchKey" && error.name !== "NotFound") throw error;
  return false;
}
