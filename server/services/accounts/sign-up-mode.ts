import type { SignUpMode } from "#lib/contracts/sign-in.ts";
import { isOpenToPublic } from "../../store/open-servers.ts";
import { guardState, wantedSignUp } from "../guard/state.ts";
import type { Runtime } from "../runtime.ts";

/** The mode in force. At a public address, sign-up is open only while the guard is met. */
export async function signUpMode(runtime: Runtime): Promise<SignUpMode> {
  const { status } = await guardState(runtime);
  if (status === "unneeded") return wantedSignUp(runtime.config);
  // Workers go by what is stored, so nobody is let in before it is.
  return status === "met" && (await isOpenToPublic(runtime.db)) ? "open" : "invite";
}
