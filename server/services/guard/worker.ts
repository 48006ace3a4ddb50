import { MeleeError } from "#lib/errors.ts";
import { findGaps, listGaps } from "#lib/guard/safeguards.ts";
import type { Sandboxes } from "../../engine/sandbox/sandbox.ts";
import { isOpenToPublic } from "../../store/open-servers.ts";
import type { Runtime } from "../runtime.ts";
import { sandboxKindOf } from "./state.ts";

/** Why this process may not run members' trials, or `null` if it may. */
export async function whyNoTrials(runtime: Runtime): Promise<string | null> {
  if (!(await isOpenToPublic(runtime.db))) return null;
  const gaps = findGaps(runtime.config, await sandboxKindOf(runtime));
  if (gaps.length === 0) return null;
  return [
    "This arena is open to the public, and this worker is not fit for strangers' tasks.",
    listGaps(gaps),
    "Or close the arena: start `melee serve` with site.signUp set to invite.",
  ].join("\n");
}

/** A battle keeps the back end that it began on, which may be from before the arena opened. Its member reads the refusal. */
export function guardSandboxes(runtime: Runtime, sandboxes: Sandboxes): Sandboxes {
  return {
    ...sandboxes,
    async backend(recorded) {
      const backend = await sandboxes.backend(recorded);
      const problems = findGaps(runtime.config, backend.kind).map(({ problem }) => problem);
      if (problems.length === 0 || !(await isOpenToPublic(runtime.db))) return backend;
      throw new MeleeError(
        "unavailable",
        `The arena has opened to the public, so this cannot go on as it began. ${problems.join(" ")} Submit it again.`,
      );
    },
  };
}
