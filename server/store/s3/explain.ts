import type { StorageConfig } from "#lib/contracts/storage.ts";
import { StorageFault } from "#lib/storage-fault.ts";

type SdkError = Error & { code?: unknown; $metadata?: { httpStatusCode?: number } };

/** In order. Members may read these words, so they give neither the server's address nor what it said. */
const CAUSES: { name: RegExp; status?: number; says: string; full?: true }[] = [
  { name: /^NoSuchBucket$/, says: "does not exist. Create it, or correct `storage` in melee.yaml." },
  {
    name: /^CredentialsProviderError$/,
    says: "needs keys, and none were found. Name them with accessKeyIdEnv and secretAccessKeyEnv in melee.yaml.",
  },
  {
    name: /Quota|StorageFull|InsufficientStorage/,
    status: 507,
    says: "is full, so nothing more can be stored. Whoever runs this arena needs to make room in it.",
    full: true,
  },
  { name: /^RequestTimeTooSkewed$/, says: "refused a request for its time. Set this machine's clock right." },
  {
    name: /^(PermanentRedirect|AuthorizationHeaderMalformed)$/,
    status: 301,
    says: "is in another region. Correct `storage.region` in melee.yaml.",
  },
  {
    name: /^(InvalidAccessKeyId|SignatureDoesNotMatch|AccessDenied|ExpiredToken|InvalidToken)$/,
    status: 403,
    says: "refused Melee's keys. Check that it exists, and that they are right and may read, write, list and delete in it.",
  },
];

/** Words what the SDK threw, after its own retries. Any other error is given back as it is. */
export function explain(error: unknown, { bucket }: StorageConfig): unknown {
  if (!(error instanceof Error) || !("$metadata" in error || error.name === "CredentialsProviderError"))
    return error;
  const { name, code, $metadata }: SdkError = error as SdkError;
  const status = $metadata?.httpStatusCode;
  const known =
    CAUSES.find((cause) => cause.name.test(name)) ??
    CAUSES.find((cause) => status && cause.status === status);
  const says =
    known?.says ??
    (status
      ? `answered with status ${status}. Check that its server is well, and \`storage\` in melee.yaml.`
      : `cannot be reached (${code ?? name}). Check that its server is up, and \`storage\` in melee.yaml.`);
  return new StorageFault(known?.full ? "storage_full" : "unavailable", `The bucket "${bucket}" ${says}`, {
    cause: error,
  });
}
