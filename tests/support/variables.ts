import { devNull } from "node:os";
import { resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");

export type Variables = Record<string, string | undefined>;

// A developer's own keys, home and database must never reach a test.
const WITHHELD = /_API_KEY$|^MELEE_(?!CACHE$)|^DATABASE_URL$|^AUTH_|^AWS_|^NODE_ENV$|^VITEST|^TEST$/;

/** With no keys named, the AWS SDK would read a developer's profiles, and then ask the cloud's metadata address. */
export const NO_AWS_ACCOUNT = {
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_CONFIG_FILE: devNull,
  AWS_SHARED_CREDENTIALS_FILE: devNull,
};

/** The environment for Melee under test. Unless told otherwise, it uses the quickest sandbox and builds no image. */
export function testVariables(overrides: Readonly<Variables> = {}): Variables {
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
  return {
    ...Object.fromEntries(inherited),
    MELEE_ROOT: ROOT,
    MELEE_SANDBOX: "namespace",
    MELEE_IMAGE_BUILD: "off",
    ...NO_AWS_ACCOUNT,
    ...overrides,
  };
}
