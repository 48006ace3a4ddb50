import { isIP } from "node:net";
import type { Env } from "../env.ts";

/** Names that nobody can register: those with no dot, and those under a reserved top level. */
const LOCAL_NAME = /^(?:[^.]+|localhost\.|.+\.(?:localhost|localdomain|local|internal|home\.arpa|test)\.?)$/;

/**
 * A stranger's page can point its own name at 127.0.0.1, and then use a loopback arena as its own origin: sign up, and
 * spend the operator's money. Its `Host` has the stranger's name and our port. A proxy's has a port of its own.
 */
export function isRebound({ siteUrl }: Env, host: string | undefined, ownPort: number | undefined): boolean {
  if (host === undefined) return false;
  const asked = URL.parse(`http://${host}`);
  if (!asked) return true;
  const { hostname, port } = asked;
  if (Number(port || 80) !== ownPort || isIP(hostname) || LOCAL_NAME.test(hostname)) return false;
  return hostname !== URL.parse(siteUrl ?? "")?.hostname;
}
