import type { SignUpMode } from "#lib/contracts/sign-in.ts";
import { guardState, wantedSignUp } from "../guard/state.ts";
import type { Runtime } from "../runtime.ts";

/** The mode in force. At a public address, sign-up is open only while the guard is met. */
export async function signUpMode(runtime: Runtime): Promise<SignUpMode> {
  const { status } = await guardState(runtime);
  return status === "unmet" ? "invite" : wantedSignUp(runtime.config);
}
