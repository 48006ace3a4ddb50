import type { Config } from "#lib/contracts/config.ts";
import type { SignUpMode } from "#lib/contracts/sign-in.ts";
import type { SandboxKind } from "#lib/contracts/trial.ts";
import { findGaps, type Gap } from "#lib/guard/safeguards.ts";
import { chooseKind, settingsFor } from "../../engine/sandbox/kinds.ts";
import type { Runtime } from "../runtime.ts";
import { hasPublicAddress } from "./public-address.ts";

type Settings = Pick<Runtime, "env" | "config">;

/** Where one server stands with the guard on open sign-up. */
export type GuardState =
  /** It is on loopback, or its operator does not want sign-up open. */
  { status: "unneeded" } | { status: "met" } | { status: "unmet"; gaps: Gap[] };

export function wantedSignUp({ site }: Config): SignUpMode {
  return site.signUp ?? (site.membersOnly ? "invite" : "open");
}

/** The sandbox that a new battle would get on this machine. */
export function sandboxKindOf({ env, config }: Settings): Promise<SandboxKind> {
  const options = { choice: env.sandbox, cache: env.cache, root: env.root, config: config.sandbox };
  return chooseKind(env.sandbox, settingsFor(options));
}

export async function guardState(settings: Settings): Promise<GuardState> {
  const { env, config } = settings;
  if (!hasPublicAddress(env) || wantedSignUp(config) !== "open") return { status: "unneeded" };
  const gaps = findGaps(config, await sandboxKindOf(settings));
  return gaps.length === 0 ? { status: "met" } : { status: "unmet", gaps };
}
