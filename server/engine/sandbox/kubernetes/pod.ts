import { randomBytes } from "node:crypto";
import { basename } from "node:path";
import type { V1Container, V1Pod } from "@kubernetes/client-node";
import type { SandboxConfig } from "#lib/contracts/config.ts";
import { podsHaveOwnKernel } from "#lib/contracts/kubernetes.ts";
import { GUEST_HOSTNAME, GUEST_USER, guestLaunch } from "../launch.ts";
import { OWNER } from "../owner.ts";
import { ENTRIES, PROGRAM_FOLDER, WORKSPACE } from "../sandbox.ts";
import { behindRelay, IDLE_COMMAND, prepareCommand } from "./scripts.ts";

export const POD_LABELS = { "app.kubernetes.io/name": "melee", "app.kubernetes.io/component": "sandbox" };
/** When its worker stops waiting for it. */
export const START_BY = "melee/start-by";

export const CONTAINERS = { relay: "relay", prepare: "prepare", sandbox: "sandbox" } as const;

export type Pod = V1Pod & { metadata: { name: string } };

const FOLDERS = [WORKSPACE, ENTRIES, GUEST_USER.home, "/tmp"];
const DISK = "/disk";
/** For process 1 and the guest agent. */
const SYSTEM_MB = 256;

const RELAY_RESOURCES = { requests: { cpu: "10m", memory: "64Mi" }, limits: { cpu: "1", memory: "256Mi" } };

/** Kubernetes would read `$(NAME)` as a variable, and `$$` as one dollar. */
const literal = (text: string): string => text.replaceAll("$", () => "$$");

function container(name: string, image: string, command: string[], rest: Partial<V1Container>): V1Container {
  return {
    name,
    image,
    command: command.map(literal),
    workingDir: "/",
    resources: RELAY_RESOURCES,
    securityContext: {
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ["ALL"] },
    },
    // This is a file on the node that any user may fill, so it goes where the agent cannot.
    terminationMessagePath: "/root/termination-log",
    terminationMessagePolicy: "FallbackToLogsOnError",
    ...rest,
  };
}

function sandboxContainer(image: string, agentSource: string, config: SandboxConfig): V1Container {
  const { memoryMb, diskMb, cpus, processes, kubernetes } = config;
  // On a shared kernel, a limit for the user would be one for all of a node's sandboxes together.
  const limits = { memoryMb, ...(podsHaveOwnKernel(kubernetes) && { processes }) };
  const { command, environment } = guestLaunch(agentSource, limits);
  return container(CONTAINERS.sandbox, image, behindRelay(command, kubernetes.startSeconds), {
    env: Object.entries(environment).map(([name, value]) => ({ name, value: literal(value) })),
    resources: {
      requests: { cpu: `${Math.min(kubernetes.reservedCpus, cpus)}`, memory: `${memoryMb + SYSTEM_MB}Mi` },
      // Files in memory count against the container. The guest agent holds processes to their own share.
      limits: { cpu: `${cpus}`, memory: `${memoryMb + SYSTEM_MB + diskMb + sharedMb(config)}Mi` },
    },
    volumeMounts: [
      ...FOLDERS.map((mountPath) => ({ name: "disk", mountPath, subPath: basename(mountPath) })),
      { name: "shared", mountPath: "/dev/shm" },
      { name: "program", mountPath: PROGRAM_FOLDER, readOnly: true },
    ],
  });
}

const sharedMb = ({ memoryMb }: SandboxConfig): number => Math.ceil(memoryMb / 4);

/**
 * One trial's pod. The stream goes through a container of its own, the relay: a node writes all that is
 * attached to into its logs, and an agent could kill whatever was run beside it in its own container.
 */
export function podFor(image: string, agentSource: string, config: SandboxConfig): Pod {
  const { kubernetes } = config;
  const folders = FOLDERS.map((folder) => `${DISK}/${basename(folder)}`);
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      name: `sandbox-${randomBytes(8).toString("hex")}`,
      labels: POD_LABELS,
      annotations: {
        "melee/owner": OWNER,
        [START_BY]: new Date(Date.now() + kubernetes.startSeconds * 1000).toISOString(),
        "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
        "karpenter.sh/do-not-disrupt": "true",
      },
    },
    spec: {
      restartPolicy: "Never",
      activeDeadlineSeconds: kubernetes.deadlineSeconds,
      terminationGracePeriodSeconds: 1,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      hostname: GUEST_HOSTNAME,
      dnsPolicy: "None",
      dnsConfig: { nameservers: ["127.0.0.1"] },
      runtimeClassName: kubernetes.runtimeClassName,
      nodeSelector: kubernetes.nodeSelector,
      tolerations: kubernetes.tolerations,
      imagePullSecrets: kubernetes.imagePullSecret ? [{ name: kubernetes.imagePullSecret }] : [],
      securityContext: {
        runAsNonRoot: true,
        runAsUser: GUEST_USER.id,
        runAsGroup: GUEST_USER.id,
        seccompProfile: { type: "RuntimeDefault" },
      },
      initContainers: [
        // As a sidecar, it ends when the sandbox does.
        container(CONTAINERS.relay, image, IDLE_COMMAND, {
          restartPolicy: "Always",
          volumeMounts: [{ name: "program", mountPath: PROGRAM_FOLDER }],
        }),
        container(CONTAINERS.prepare, image, prepareCommand(folders, kubernetes.probeNetwork), {
          volumeMounts: [{ name: "disk", mountPath: DISK }],
        }),
      ],
      containers: [sandboxContainer(image, agentSource, config)],
      volumes: [
        // In memory, a full volume fails the agent's write. On disk, it would get the pod evicted.
        { name: "disk", emptyDir: { medium: "Memory", sizeLimit: `${config.diskMb}Mi` } },
        { name: "shared", emptyDir: { medium: "Memory", sizeLimit: `${sharedMb(config)}Mi` } },
        { name: "program", emptyDir: {} },
      ],
    },
  };
}
