import type { SandboxConfig } from "#lib/contracts/config.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import type { BackendSettings, BackendType, Obstacle } from "../backend.ts";
import { sandboxOn } from "../guest-sandbox.ts";
import { recipeFor } from "../image/recipe.ts";
import type { SandboxBackend } from "../sandbox.ts";
import { checkCluster } from "./check.ts";
import { connectCluster } from "./cluster.ts";
import { hasKubeconfig } from "./kubeconfig.ts";
import { podFor } from "./pod.ts";
import { removeAbandoned } from "./pods.ts";
import { startPod } from "./start.ts";

const GREETING_SECONDS = 120;
const SWEEP_MS = 5 * 60_000;

const NO_CLUSTER: Obstacle = {
  problem: "Melee is not in a cluster, and has no kubeconfig.",
  fix: "Set KUBECONFIG, or run the worker in a pod with its service account.",
};

export const NOT_PUSHED: Obstacle = {
  problem: "Nodes pull the guest image from a registry.",
  fix: "Run melee image save FILE, push that file, and set sandbox.kubernetes.image in melee.yaml.",
};

/** A colon before the last slash is a registry's port, and one after it starts a tag or is in a digest. */
function imageOf({ kubernetes: { image }, packages }: SandboxConfig): string | undefined {
  return image === undefined || /:[^/]+$/.test(image) ? image : `${image}:${recipeFor(packages).version}`;
}

async function check({ config, agentSource }: BackendSettings): Promise<Obstacle | undefined> {
  if (!hasKubeconfig()) return NO_CLUSTER;
  const image = imageOf(config);
  if (!image) return NOT_PUSHED;
  const pod = podFor(image, agentSource(), config);
  return connectCluster(config.kubernetes).then(
    (cluster) => checkCluster(cluster, pod),
    (error: unknown) => ({
      // The YAML reader goes on to quote the file, and with it a token.
      problem: `Cannot tell which cluster to use: ${messageOf(error).split("\n")[0]}.`,
      fix: "Correct KUBECONFIG, or sandbox.kubernetes.context in melee.yaml.",
    }),
  );
}

async function open({ config, agentSource }: BackendSettings, image: string): Promise<SandboxBackend> {
  const cluster = await connectCluster(config.kubernetes);
  // What one sweep misses, the next finds.
  const sweep = (): Promise<void> => removeAbandoned(cluster).catch(() => {});
  await sweep();
  const sweeper = setInterval(sweep, SWEEP_MS).unref();
  return {
    kind: "kubernetes",
    image,
    async start(options = {}) {
      const pod = podFor(image, agentSource(), config);
      const machine = await startPod(cluster, pod, config.kubernetes.startSeconds, options);
      return sandboxOn(machine, GREETING_SECONDS, options);
    },
    close: async () => clearInterval(sweeper),
  };
}

export const kubernetesBackend: BackendType = {
  words: "a pod",
  check,
  currentImage: async ({ config }) => imageOf(config),
  async build() {
    throw new MeleeError("unavailable", `${NOT_PUSHED.problem} ${NOT_PUSHED.fix}`);
  },
  open,
};
