import { setTimeout as sleep } from "node:timers/promises";
import { logTail } from "../child-machine.ts";
import type { Machine } from "../link.ts";
import { duplexOf } from "../stream/duplex.ts";
import type { Cluster } from "./cluster.ts";
import { execInRelay } from "./exec.ts";
import { readState, removePod } from "./pods.ts";
import { RELAY_COMMAND, SILENCE_SECONDS } from "./scripts.ts";

const HEARTBEAT_MS = (SILENCE_SECONDS * 1000) / 8;
/** A node kills a pod first, and says why some seconds later. */
const INQUEST = { mostMs: 10_000, pauseMs: 250 };

async function causeOfLoss(cluster: Cluster, pod: string, stopped: AbortSignal): Promise<string> {
  const signal = AbortSignal.any([stopped, AbortSignal.timeout(INQUEST.mostMs)]);
  while (!signal.aborted) {
    const state = await readState(cluster, pod, signal).catch(() => undefined);
    if (state?.is === "lost") return state.cause;
    await sleep(INQUEST.pauseMs);
  }
  return "The connection to its pod was lost.";
}

/** The stream of a running pod's guest agent. Stopping it removes the pod. */
export async function connectToPod(cluster: Cluster, pod: string): Promise<Machine> {
  const log = logTail();
  const relay = await execInRelay(cluster, pod, RELAY_COMMAND, log.add);
  const stream = duplexOf(relay.output, relay.input);
  // An empty line is no frame. It also keeps load balancers from closing the connection as idle.
  const heartbeat = setInterval(() => stream.write("\n"), HEARTBEAT_MS).unref();
  const stopping = new AbortController();

  relay.ended.then(async () => {
    clearInterval(heartbeat);
    log.add(`\n${await causeOfLoss(cluster, pod, stopping.signal)}`);
    stream.destroy();
  });
  return {
    stream,
    log: log.read,
    stop() {
      stopping.abort();
      relay.disconnect();
      return removePod(cluster, pod);
    },
  };
}
