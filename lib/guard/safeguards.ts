import type { Config, SandboxConfig } from "../contracts/config.ts";
import { podsHaveOwnKernel } from "../contracts/kubernetes.ts";
import type { SandboxKind } from "../contracts/trial.ts";
import { formatUsd } from "../pricing/money.ts";

/** The cap cannot be unset, so a huge one is how it would be lifted. */
export const HIGHEST_PUBLIC_DAILY_USD = 10_000;

/** gVisor and Kata, as Docker's runtimes are named after them. */
const OWN_KERNEL_RUNTIME = /runsc|gvisor|kata/i;

/** Something that an arena needs before strangers may sign up to it, and lacks. */
export type Gap = { safeguard: "cap" | "traffic" | "kernel"; problem: string; fix: string };

type Kernel = { isOwn(config: SandboxConfig): boolean; fix: string };

/** The sandboxes that share their host's kernel, unless a runtime gives them one. */
const SHARED_KERNELS: Partial<Record<SandboxKind, Kernel>> = {
  namespace: {
    isOwn: () => false,
    fix: "Set MELEE_SANDBOX to vm, or to docker or kubernetes with gVisor or Kata",
  },
  docker: {
    isOwn: ({ runtime = "" }) => OWN_KERNEL_RUNTIME.test(runtime),
    fix: "Set sandbox.runtime to a gVisor or Kata runtime, such as runsc",
  },
  kubernetes: {
    isOwn: ({ kubernetes }) => podsHaveOwnKernel(kubernetes),
    fix: "Set sandbox.kubernetes.runtimeClassName to a gVisor or Kata class, such as gvisor",
  },
};

export function capGap({ limits }: Pick<Config, "limits">): Gap | null {
  if (limits.dailyUsd <= HIGHEST_PUBLIC_DAILY_USD) return null;
  return {
    safeguard: "cap",
    problem: `A daily cap of ${formatUsd(limits.dailyUsd)} is as good as none.`,
    fix: `Set limits.dailyUsd to ${HIGHEST_PUBLIC_DAILY_USD} or less, in melee.yaml and in /admin/rules.`,
  };
}

function trafficGap({ sandbox }: Config): Gap | null {
  if (sandbox.network === "off" || sandbox.trafficMb !== undefined) return null;
  return {
    safeguard: "traffic",
    problem: "A trial's network traffic has no limit.",
    fix: "Set sandbox.trafficMb in melee.yaml, to 500 say, or set sandbox.network to off.",
  };
}

function kernelGap({ site, sandbox }: Config, kind: SandboxKind): Gap | null {
  const shared = SHARED_KERNELS[kind];
  if (!shared || site.allowSharedKernel || shared.isOwn(sandbox)) return null;
  return {
    safeguard: "kernel",
    problem: `The ${kind} sandbox shares its host's kernel.`,
    fix: `${shared.fix}. To accept the risk instead, set site.allowSharedKernel to true.`,
  };
}

/** What keeps a process with these settings and this sandbox from running strangers' tasks. */
export function findGaps(config: Config, kind: SandboxKind): Gap[] {
  return [capGap(config), trafficGap(config), kernelGap(config, kind)].filter((gap) => gap !== null);
}

/** One line for each. */
export function listGaps(gaps: readonly Gap[]): string {
  return gaps.map(({ problem, fix }) => `- ${problem} ${fix}`).join("\n");
}
