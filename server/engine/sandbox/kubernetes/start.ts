import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "#lib/errors.ts";
import type { Machine } from "../link.ts";
import { SandboxError, type StartOptions } from "../sandbox.ts";
import { type Cluster, Refusal } from "./cluster.ts";
import { connectToPod } from "./machine.ts";
import type { Pod } from "./pod.ts";
import { lastWarning, readState, removePod } from "./pods.ts";
import { findPolicyGap } from "./policy.ts";
import { sendProgram } from "./program.ts";
import type { PodState } from "./status.ts";

const PAUSE_MS = { first: 100, most: 3000, growth: 1.1 };

export const isOverQuota = (error: unknown): boolean =>
  error instanceof Refusal && /exceeded quota|status unknown for quota/.test(error.message);

/** A full quota, a busy API server and a dropped connection may each pass. Any other refusal will not. */
function stateAfter(error: unknown): PodState {
  const message = messageOf(error);
  if (isOverQuota(error))
    return { is: "starting", waitingFor: `The namespace's quota is used up: ${message}` };
  if (error instanceof Refusal && error.status < 500 && ![409, 429].includes(error.status)) {
    return { is: "lost", cause: `Kubernetes refused the sandbox: ${message}` };
  }
  return { is: "starting", waitingFor: `Kubernetes does not answer: ${message}` };
}

/** Each look takes the pod as far towards running as it can go now. */
function launcher(cluster: Cluster, pod: Pod, signal: AbortSignal): () => Promise<PodState> {
  let created = false;
  return async () => {
    if (!created) {
      const gap = await findPolicyGap(cluster, signal);
      if (gap) return { is: "lost", cause: `${gap.problem} ${gap.fix}` };
      // Not cut short by the signal: the pod might then appear after it had been removed.
      await cluster.call("POST", cluster.pods, { body: pod }).catch((error: unknown) => {
        // An earlier try got through, and only its answer was lost.
        if (!(error instanceof Refusal && error.reason === "AlreadyExists")) throw error;
      });
      created = true;
    }
    return readState(cluster, pod.metadata.name, signal);
  };
}

/** Makes a pod, waits up to `seconds` for it to run, and connects. If it throws, no pod is left. */
export async function startPod(
  cluster: Cluster,
  pod: Pod,
  seconds: number,
  { program, signal: cancelled }: StartOptions,
): Promise<Machine> {
  cancelled?.throwIfAborted();
  const { name } = pod.metadata;
  const late = AbortSignal.timeout(seconds * 1000);
  const signal = AbortSignal.any([late, cancelled ?? late]);
  const look = launcher(cluster, pod, signal);
  let waitingFor: string | undefined;
  try {
    for (let pause = PAUSE_MS.first; ; pause = Math.min(pause * PAUSE_MS.growth, PAUSE_MS.most)) {
      const state = await look().catch(stateAfter);
      signal.throwIfAborted();
      if (state.is === "lost") throw new SandboxError(state.cause);
      if (state.is === "running") break;
      ({ waitingFor } = state);
      await sleep(pause, undefined, { signal });
    }
    waitingFor = "Its harness was still being copied in.";
    if (program) await sendProgram(cluster, name, program, signal);
    return await connectToPod(cluster, name);
  } catch (error) {
    await removePod(cluster, name);
    cancelled?.throwIfAborted();
    if (late.aborted) {
      const why = waitingFor ?? (await lastWarning(cluster, name)) ?? "";
      throw new SandboxError(`The sandbox's pod did not start within ${seconds} seconds. ${why}`.trim());
    }
    if (error instanceof SandboxError) throw error;
    throw new SandboxError(`Cannot connect to the sandbox's pod: ${messageOf(error)}`, { cause: error });
  }
}
