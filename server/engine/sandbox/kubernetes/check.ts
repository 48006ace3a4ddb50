import type { V1SelfSubjectAccessReview } from "@kubernetes/client-node";
import { messageOf } from "#lib/errors.ts";
import type { Obstacle } from "../backend.ts";
import { type Cluster, isRefusal, Refusal } from "./cluster.ts";
import type { Pod } from "./pod.ts";
import { findPolicyGap } from "./policy.ts";
import { isOverQuota } from "./start.ts";

const REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";

/** A WebSocket is opened with `get`. From Kubernetes 1.35, one for exec needs `create` too. */
const RIGHTS = [
  ...["create", "get", "list", "delete"].map((verb) => ({ verb, resource: "pods" })),
  ...["create", "get"].map((verb) => ({ verb, resource: "pods", subresource: "exec" })),
  { verb: "list", resource: "networkpolicies", group: "networking.k8s.io" },
];

async function missingRights(cluster: Cluster): Promise<Obstacle | undefined> {
  const { namespace } = cluster;
  const reviews = await Promise.all(
    RIGHTS.map((right) => {
      const body = { spec: { resourceAttributes: { ...right, namespace } } };
      return cluster.call<V1SelfSubjectAccessReview>("POST", REVIEWS, { body });
    }),
  );
  const missing = RIGHTS.filter((_, index) => !reviews[index]?.status?.allowed).map(
    (right) => `${right.verb} ${right.resource}${"subresource" in right ? `/${right.subresource}` : ""}`,
  );
  if (missing.length === 0) return undefined;
  return {
    problem: `In the namespace ${namespace}, Melee may not ${missing.join(", ")}.`,
    fix: "Give it the role in deploy/kubernetes/sandboxes, or correct sandbox.kubernetes.namespace.",
  };
}

/** A dry run meets every admission check, such as Pod Security and the runtime class, and makes nothing. */
async function refusedPod(cluster: Cluster, pod: Pod): Promise<Obstacle | undefined> {
  try {
    await cluster.call("POST", `${cluster.pods}?dryRun=All`, { body: pod });
    return undefined;
  } catch (error) {
    // A trial waits for its share.
    if (isOverQuota(error)) return undefined;
    if (!(error instanceof Refusal) || error.status >= 500) throw error;
    return {
      problem: `The cluster would refuse a sandbox's pod: ${error.message}.`,
      fix: "Correct that, in the cluster or in sandbox.kubernetes of melee.yaml.",
    };
  }
}

/** What keeps a cluster from running pods like this one. */
export async function checkCluster(cluster: Cluster, pod: Pod): Promise<Obstacle | undefined> {
  try {
    return (
      (await missingRights(cluster)) ?? (await findPolicyGap(cluster)) ?? (await refusedPod(cluster, pod))
    );
  } catch (error) {
    if (isRefusal(error, 401)) {
      return { problem: `${cluster.server} does not accept Melee's credentials.`, fix: "Renew them." };
    }
    return {
      problem: `Kubernetes does not answer at ${cluster.server}: ${messageOf(error)}.`,
      fix: "See that the cluster is up, and that this machine can reach it.",
    };
  }
}
