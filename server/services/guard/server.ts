import { MeleeError } from "#lib/errors.ts";
import { listGaps } from "#lib/guard/safeguards.ts";
import { forgetStoppedServers, holdOpen } from "../../store/open-servers.ts";
import type { Runtime } from "../runtime.ts";
import { guardState } from "./state.ts";

/** What a server that is starting should tell its operator. It refuses if they asked for open sign-up by name. */
export async function checkGuard(runtime: Runtime): Promise<string | null> {
  const state = await guardState(runtime);
  if (state.status !== "unmet") return null;
  const gaps = listGaps(state.gaps);
  if (runtime.config.site.signUp !== "open") {
    return `Sign-up is by invitation. To open it to anyone at a public address, mend this:\n${gaps}`;
  }
  const otherwise = "Or set site.signUp to invite.";
  throw new MeleeError("bad_input", `Sign-up cannot be open at a public address yet.\n${gaps}\n${otherwise}`);
}

/**
 * Stores whether this server opens the arena to the public. One that merely falls short changes nothing: if KVM
 * breaks overnight, the strangers who have signed up must not get a shared kernel in the morning.
 */
export async function recordOpenness(runtime: Runtime, serverId: string): Promise<void> {
  const { status } = await guardState(runtime);
  if (status === "met") await holdOpen(runtime.db, serverId);
  if (status !== "unmet") await forgetStoppedServers(runtime.db);
}
