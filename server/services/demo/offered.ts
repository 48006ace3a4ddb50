import { hasPublicAddress } from "../guard/public-address.ts";
import type { Runtime } from "../runtime.ts";

/** Anyone can start the demo, so it is offered only where nobody but this machine can reach the site. */
export function isDemoOffered({ env }: Pick<Runtime, "env">): boolean {
  return !hasPublicAddress(env);
}
