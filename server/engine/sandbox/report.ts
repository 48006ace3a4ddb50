import { podsHaveOwnKernel } from "#lib/contracts/kubernetes.ts";
import type { SandboxKind } from "#lib/contracts/trial.ts";
import type { BackendSettings, BackendType, Obstacle } from "./backend.ts";
import { buildObstacle } from "./image/local.ts";
import { BACKENDS, chooseKind, NO_IMAGE, type SandboxOptions, settingsFor } from "./kinds.ts";
import { NOT_PUSHED } from "./kubernetes/backend.ts";
import { HOST_IMAGE } from "./sandbox.ts";
import { accelerationObstacle, readyAtFullSpeed } from "./vm/backend.ts";

type State =
  /** `shortfall` is what would make it better. */
  { status: "ready"; image: string; shortfall?: Obstacle } | ({ status: "unavailable" } & Obstacle);

export type BackendReport = { kind: SandboxKind; words: string; chosen: boolean } & State;

/** Docker's socket is as good as root, and a kubeconfig may be another team's, so both are left alone unless chosen. */
const ELSEWHERE: Partial<Record<SandboxKind, { noImage: Obstacle }>> = {
  docker: { noImage: NO_IMAGE },
  kubernetes: { noImage: NOT_PUSHED },
};

const SHARED_KERNEL: Obstacle = {
  problem: "Pods share their node's kernel, and only its podPidsLimit limits their processes.",
  fix: "Set sandbox.kubernetes.runtimeClassName to a class of gVisor or Kata.",
};

function imageObstacle(problem: string): Obstacle {
  const missing = buildObstacle();
  return { problem, fix: missing ? `${missing.fix} && melee image build` : NO_IMAGE.fix };
}

async function shortfallOf(
  kind: SandboxKind,
  image: string,
  settings: BackendSettings,
): Promise<Obstacle | undefined> {
  if (image === HOST_IMAGE) {
    return imageObstacle("Until the guest image is built, agents have only this machine's programs.");
  }
  if (kind === "kubernetes" && !podsHaveOwnKernel(settings.config.kubernetes)) return SHARED_KERNEL;
  if (kind !== "vm" || (await readyAtFullSpeed(settings))) return undefined;
  const { problem, fix } = accelerationObstacle() ?? {
    problem: "No VM has booted with KVM here.",
    fix: "Run melee image build. If this stays, /dev/kvm does not work on this machine.",
  };
  return { problem: `${problem} MELEE_SANDBOX=vm emulates one, 10 to 20 times slower.`, fix };
}

async function stateOf(kind: SandboxKind, type: BackendType, settings: BackendSettings): Promise<State> {
  const obstacle = await type.check(settings);
  if (obstacle) return { status: "unavailable", ...obstacle };
  const image = await type.currentImage(settings);
  if (image) return { status: "ready", image, shortfall: await shortfallOf(kind, image, settings) };
  return { status: "unavailable", ...(ELSEWHERE[kind]?.noImage ?? imageObstacle(NO_IMAGE.problem)) };
}

function notTried(kind: SandboxKind): State {
  return {
    status: "unavailable",
    problem: "It was not tried.",
    fix: `To use it, set MELEE_SANDBOX=${kind}.`,
  };
}

/** Each back end's state on this machine. `chosen` marks the one that a new battle would get. */
export async function reportSandboxes(options: SandboxOptions, types = BACKENDS): Promise<BackendReport[]> {
  const settings = settingsFor(options);
  const choice = await chooseKind(options.choice, settings);
  return Promise.all(
    (Object.entries(types) as [SandboxKind, BackendType][]).map(async ([kind, type]) => {
      const chosen = kind === choice;
      const state = kind in ELSEWHERE && !chosen ? notTried(kind) : await stateOf(kind, type, settings);
      return { kind, words: type.words, chosen, ...state };
    }),
  );
}
