import { findGaps } from "#lib/guard/safeguards.ts";
import { isOpenToPublic } from "../../store/open-servers.ts";
import { hasPublicAddress } from "../guard/public-address.ts";
import { sandboxKindOf, wantedSignUp } from "../guard/state.ts";
import type { Runtime } from "../runtime.ts";
import { type Finding, note, ok, problem } from "./finding.ts";

const NAME = "Open sign-up";

/** `--host` is not known here, so without a public `MELEE_URL` this says what would happen. */
export async function checkSafeguards(runtime: Runtime): Promise<Finding> {
  const { db, env, config } = runtime;
  const open = await isOpenToPublic(db);
  if (!open && wantedSignUp(config) !== "open") return ok(NAME, "off, so it needs no safeguards");
  const gaps = findGaps(config, await sandboxKindOf(runtime));
  if (gaps.length === 0) return ok(NAME, "has the safeguards for a public address");

  const fix = gaps.map((gap) => gap.fix).join("\n");
  const detail = (effect: string): string => [effect, ...gaps.map((gap) => gap.problem)].join("\n");
  if (open)
    return problem(NAME, detail("The arena is open to the public, so a worker here runs no trials."), fix);
  if (config.site.signUp !== "open")
    return note(NAME, detail("At a public address, sign-up is by invitation."), fix);
  return (hasPublicAddress(env) ? problem : note)(
    NAME,
    detail("At a public address, the site will not start."),
    fix,
  );
}
