import type { CoreV1Event } from "@kubernetes/client-node";
import { type Cluster, isRefusal } from "./cluster.ts";
import { POD_LABELS, type Pod, START_BY } from "./pod.ts";
import { DELETED, type PodState, stateOf } from "./status.ts";

/** Workers' clocks may differ by this much. */
const SKEW_MS = 60_000;

export async function readState(cluster: Cluster, name: string, signal?: AbortSignal): Promise<PodState> {
  try {
    return stateOf(await cluster.call<Pod>("GET", `${cluster.pods}/${name}`, { signal }));
  } catch (error) {
    if (isRefusal(error, 404)) return DELETED;
    throw error;
  }
}

/** Some failures, such as a runtime that the node lacks, show nowhere in a pod's status. */
export async function lastWarning(cluster: Cluster, name: string): Promise<string | undefined> {
  const query = new URLSearchParams({ fieldSelector: `involvedObject.name=${name},type=Warning` });
  const path = `/api/v1/namespaces/${cluster.namespace}/events?${query}`;
  const events = await cluster.call<{ items: CoreV1Event[] }>("GET", path).catch(() => undefined);
  return events?.items.at(-1)?.message;
}

/** It fails, in silence, only if the pod has gone already, or else is left to `removeAbandoned`. */
export async function removePod(cluster: Cluster, name: string): Promise<void> {
  await cluster.call("DELETE", `${cluster.pods}/${name}?gracePeriodSeconds=0`).catch(() => {});
}

/** A running pod is never taken for abandoned, since one that has lost its worker ends by itself. */
function isAbandoned({ metadata, status }: Pod): boolean {
  if (status?.phase === "Succeeded" || status?.phase === "Failed") return true;
  const startBy = Date.parse(metadata.annotations?.[START_BY] ?? "");
  return status?.phase === "Pending" && startBy + SKEW_MS < Date.now();
}

/** Removes the pods that dead workers left, whichever machine those ran on. */
export async function removeAbandoned(cluster: Cluster): Promise<void> {
  const labelSelector = Object.entries(POD_LABELS)
    .map((label) => label.join("="))
    .join();
  const query = new URLSearchParams({ labelSelector, fieldSelector: "status.phase!=Running" });
  const { items } = await cluster.call<{ items: Pod[] }>("GET", `${cluster.pods}?${query}`);
  await Promise.all(items.filter(isAbandoned).map(({ metadata }) => removePod(cluster, metadata.name)));
}
