import type { V1LabelSelector, V1NetworkPolicy } from "@kubernetes/client-node";
import type { Obstacle } from "../backend.ts";
import type { Cluster } from "./cluster.ts";
import { POD_LABELS } from "./pod.ts";

const DIRECTIONS = { Ingress: "ingress", Egress: "egress" } as const;

const OPERATORS: Record<string, (value: string | undefined, values: string[]) => boolean> = {
  In: (value, values) => value !== undefined && values.includes(value),
  NotIn: (value, values) => value === undefined || !values.includes(value),
  Exists: (value) => value !== undefined,
  DoesNotExist: (value) => value === undefined,
};

function selectsSandboxes({ matchLabels = {}, matchExpressions = [] }: V1LabelSelector = {}): boolean {
  const labels = new Map(Object.entries(POD_LABELS));
  return (
    Object.entries(matchLabels).every(([key, value]) => labels.get(key) === value) &&
    matchExpressions.every(({ key, operator, values = [] }) => OPERATORS[operator]?.(labels.get(key), values))
  );
}

/** Policies add up: a pod is cut off only if some policy covers each direction, and none allows anything. */
export function gapIn(policies: V1NetworkPolicy[], namespace: string): Obstacle | undefined {
  const ours = policies.filter(({ spec }) => selectsSandboxes(spec?.podSelector));
  for (const [direction, rules] of Object.entries(DIRECTIONS)) {
    const covering = ours.filter(({ spec }) => spec?.policyTypes?.includes(direction));
    if (covering.length === 0) {
      return {
        problem: `No network policy in the namespace ${namespace} denies ${rules} to sandboxes.`,
        fix: "Apply the one in deploy/kubernetes/sandboxes.",
      };
    }
    const allowing = covering.find(({ spec }) => spec?.[rules]?.length);
    if (allowing) {
      return {
        problem: `The network policy ${allowing.metadata?.name} in the namespace ${namespace} allows sandboxes some ${rules}.`,
        fix: "Delete it, or have it select other pods. Agents reach the web through Melee's proxy, which needs none.",
      };
    }
  }
  return undefined;
}

export async function findPolicyGap(cluster: Cluster, signal?: AbortSignal): Promise<Obstacle | undefined> {
  const path = `/apis/networking.k8s.io/v1/namespaces/${cluster.namespace}/networkpolicies`;
  const { items } = await cluster.call<{ items: V1NetworkPolicy[] }>("GET", path, { signal });
  return gapIn(items, cluster.namespace);
}
