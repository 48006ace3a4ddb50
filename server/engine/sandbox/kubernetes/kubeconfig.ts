import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { KubeConfig } from "@kubernetes/client-node";

const POD_TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount/token";

/** The library's own search ends at http://localhost:8080, where anything may be listening. */
function findLoader(): ((config: KubeConfig) => void) | undefined {
  const { KUBECONFIG, KUBERNETES_SERVICE_HOST } = process.env;
  if (KUBECONFIG) return (config) => config.loadFromDefault();
  if (KUBERNETES_SERVICE_HOST && existsSync(POD_TOKEN)) return (config) => config.loadFromCluster();
  const own = join(/* turbopackIgnore: true */ homedir(), ".kube", "config");
  return existsSync(own) ? (config) => config.loadFromFile(own) : undefined;
}

export const hasKubeconfig = (): boolean => findLoader() !== undefined;

/** The library is loaded only now, and only its part that knows the many ways to sign in to a cluster. */
export async function loadKubeconfig(context?: string): Promise<{ config: KubeConfig; server: string }> {
  const { KubeConfig } = await import("@kubernetes/client-node/dist/config.js");
  const config = new KubeConfig();
  findLoader()?.(config);
  if (context) config.setCurrentContext(context);
  const server = config.getCurrentCluster()?.server;
  if (server) return { config, server };
  throw new Error(`the kubeconfig has no ${context ? `context "${context}"` : "current context"}`);
}
