import type { SandboxConfig } from "#lib/contracts/config.ts";
import type { SandboxKind } from "#lib/contracts/trial.ts";
import { MeleeError } from "#lib/errors.ts";
import type { BackendSettings, BackendType, Obstacle } from "./backend.ts";
import { dockerBackend } from "./docker/backend.ts";
import { kubernetesBackend } from "./kubernetes/backend.ts";
import { loadGuestAgent } from "./launch.ts";
import { namespaceBackend } from "./namespace/backend.ts";
import { readyAtFullSpeed, vmBackend } from "./vm/backend.ts";

export type SandboxOptions = {
  choice: SandboxKind | "auto";
  cache: string;
  root: string;
  config: SandboxConfig;
};

export const BACKENDS: Record<SandboxKind, BackendType> = {
  vm: vmBackend,
  namespace: namespaceBackend,
  docker: dockerBackend,
  kubernetes: kubernetesBackend,
};

export const NO_IMAGE: Obstacle = {
  problem: "Its guest image is not built yet.",
  fix: "Run: melee image build",
};

export function unavailable(kind: SandboxKind, { problem, fix }: Obstacle): MeleeError {
  return new MeleeError("unavailable", `The ${kind} sandbox is not available. ${problem} ${fix}`);
}

export function settingsFor({ choice, cache, root, config }: SandboxOptions): BackendSettings {
  let source: string | undefined;
  return { cache, config, mayEmulate: choice === "vm", agentSource: () => (source ??= loadGuestAgent(root)) };
}

/** `auto` never picks an emulated VM: it computes 10 to 20 times slower, and slowness would become a loss. */
export async function chooseKind(
  choice: SandboxOptions["choice"],
  settings: BackendSettings,
): Promise<SandboxKind> {
  if (choice !== "auto") return choice;
  if (process.platform !== "linux") return "docker";
  return (await readyAtFullSpeed(settings)) ? "vm" : "namespace";
}

export async function requireBackend(kind: SandboxKind, settings: BackendSettings): Promise<BackendType> {
  const type = BACKENDS[kind];
  const obstacle = await type.check(settings);
  if (obstacle) throw unavailable(kind, obstacle);
  return type;
}
