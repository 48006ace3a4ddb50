import type { V1ContainerStatus, V1Pod } from "@kubernetes/client-node";
import { logTail } from "../child-machine.ts";
import { CONTAINERS } from "./pod.ts";
import { NETWORK_OPEN } from "./scripts.ts";

export type PodState =
  | { is: "running" }
  /** `waitingFor` is all that is known, should it never start. */
  | { is: "starting"; waitingFor?: string }
  | { is: "lost"; cause: string };

export const DELETED: PodState = { is: "lost", cause: "The sandbox's pod was deleted." };

const HOPELESS_PULLS = ["ErrImageNeverPull", "InvalidImageName"];
/**
 * A node backs off after any one failure to pull, even if its own limit on pulls a second was the cause, as
 * when many pods reach a new node. In this time it has tried three times.
 */
const PULL_PATIENCE_MS = 60_000;

const sentence = (...parts: (string | undefined)[]): string => {
  const tail = logTail();
  tail.add(parts.filter(Boolean).join(" "));
  return tail.read();
};

function endedByKubernetes({ status = {} }: V1Pod): string | undefined {
  if (status.reason === "DeadlineExceeded") {
    return "The sandbox's pod passed its deadline, sandbox.kubernetes.deadlineSeconds.";
  }
  const disruption = status.conditions?.find(
    ({ type, status }) => type === "DisruptionTarget" && status === "True",
  );
  if (status.reason === "Evicted" || disruption) {
    return sentence("The sandbox's pod was evicted.", status.message ?? disruption?.message);
  }
  if (status.phase === "Failed" && status.reason) {
    return sentence(`The node refused the sandbox's pod (${status.reason}).`, status.message);
  }
  return undefined;
}

function failureOf(
  { name, image, state: { waiting, terminated } = {} }: V1ContainerStatus,
  msOnNode: number,
): string | undefined {
  const keepsFailing = waiting?.reason === "ImagePullBackOff" && msOnNode > PULL_PATIENCE_MS;
  if (keepsFailing || HOPELESS_PULLS.includes(waiting?.reason ?? "")) {
    const advice = "Check sandbox.kubernetes.image and imagePullSecret.";
    return sentence(`The node cannot pull ${image}.`, advice, waiting?.message);
  }
  if (waiting?.reason === "CreateContainerConfigError") {
    return sentence("The node cannot make the sandbox's container.", waiting.message);
  }
  if (!terminated) return undefined;
  if (terminated.reason === "OOMKilled") return "The sandbox's pod ran out of memory.";
  if (name === CONTAINERS.prepare && terminated.exitCode === NETWORK_OPEN) {
    return "The sandbox's pod can reach the network: this cluster does not enforce network policies. Install a network plug-in that does, such as Cilium or Calico.";
  }
  // The relay is started again by itself, and is stopped whenever another container has ended the pod.
  if (name === CONTAINERS.relay || (name === CONTAINERS.prepare && terminated.exitCode === 0))
    return undefined;
  return sentence(
    `The pod's ${name} container ended with status ${terminated.exitCode}.`,
    terminated.message,
  );
}

export function stateOf(pod: V1Pod): PodState {
  const { conditions = [], initContainerStatuses = [], containerStatuses = [], startTime } = pod.status ?? {};
  const containers = [...initContainerStatuses, ...containerStatuses];
  const ended = endedByKubernetes(pod);
  if (ended) return { is: "lost", cause: ended };
  if (pod.metadata?.deletionTimestamp) return DELETED;
  const msOnNode = startTime ? Date.now() - new Date(startTime).getTime() : 0;
  const cause = containers.map((container) => failureOf(container, msOnNode)).find(Boolean);
  if (cause) return { is: "lost", cause };
  if (containerStatuses.some(({ state }) => state?.running)) return { is: "running" };

  const unplaced = conditions.find(({ type, status }) => type === "PodScheduled" && status === "False");
  if (unplaced) return { is: "starting", waitingFor: sentence("No node can take it.", unplaced.message) };
  const waiting = containers.map(({ state }) => state?.waiting?.message).find(Boolean);
  return { is: "starting", waitingFor: waiting && sentence(waiting) };
}
