// Only workers reach a cluster, so the site is built without these large libraries.
export const KubeConfig = undefined;
export const WebSocket = undefined;
