/** What runs in a pod around the guest agent. */

import { PROXY_PORT } from "../protocol.ts";

const RELAY_PORT = PROXY_PORT - 1;

/** The relay ends the sandbox after this long with no word from its worker, whose machine may be gone. */
export const SILENCE_SECONDS = 120;

/** The status that the first container ends with if the pod can reach the network. */
export const NETWORK_OPEN = 77;

const bash = (lines: string[], ...words: string[]): string[] => [
  "/bin/bash",
  "--norc",
  "-c",
  lines.join("\n"),
  "bash",
  ...words,
];

/**
 * Some network plug-ins ignore policies, and some enforce them only a moment after a pod starts. Without
 * one, every pod reaches its cluster's API server, so that is what it tries.
 */
const AWAIT_ISOLATION = [
  "for _ in {1..10}; do",
  `  timeout 1 bash -c '</dev/tcp/$KUBERNETES_SERVICE_HOST/$KUBERNETES_SERVICE_PORT' 2>&- || exit 0`,
  "  sleep 1",
  "done",
  `exit ${NETWORK_OPEN}`,
];

/** A volume belongs to root, and git, tar and others refuse a folder that is not their user's. */
export function prepareCommand(folders: string[], probeNetwork: boolean): string[] {
  return bash(['mkdir "$@" || exit', ...(probeNetwork ? AWAIT_ISOLATION : [])], ...folders);
}

export const IDLE_COMMAND = bash(["trap exit TERM", "sleep infinity & wait"]);

/** Becomes `command`, with the relay as its input and output. If no relay comes, the pod ends by itself. */
export function behindRelay(command: string[], waitSeconds: number): string[] {
  const relay = `/dev/tcp/127.0.0.1/${RELAY_PORT}`;
  return bash(
    [
      `unset "\${!KUBERNETES_@}"`,
      `until { exec 3<>${relay}; } 2>/dev/null; do`,
      `  ((SECONDS < ${waitSeconds})) || exit`,
      "  sleep 0.05",
      "done",
      `exec 4>${relay} || exit`,
      'exec "$@" <&3 >&3 2>&4 3>&- 4>&-',
    ],
    ...command,
  );
}

/** Takes two connections, the stream and then the log, and no more. No agent has run a command by then. */
const RELAY = `
const quit = () => process.exit();
const silence = setTimeout(quit, ${SILENCE_SECONDS * 1000});
const server = net.createServer({ noDelay: true }).listen(${RELAY_PORT}, "127.0.0.1");
server.once("connection", (stream) => {
  stream.on("error", quit).on("end", quit).pipe(process.stdout);
  process.stdin.on("data", () => silence.refresh()).on("end", quit).pipe(stream);
  server.once("connection", (log) => {
    log.on("error", quit).pipe(process.stderr);
    server.close();
  });
});`;

export const RELAY_COMMAND = ["node", "-e", RELAY];
