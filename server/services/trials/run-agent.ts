import { DrizzleQueryError } from "drizzle-orm";
import { splitContestant } from "#lib/contracts/harness.ts";
import { isMeleeError, messageOf } from "#lib/errors.ts";
import type { Ledger } from "../../engine/ledger.ts";
import { type Gate, openGate } from "../../engine/network/gate.ts";
import { createProxy } from "../../engine/network/proxy.ts";
import { Traffic } from "../../engine/network/traffic.ts";
import type { SandboxBackend } from "../../engine/sandbox/sandbox.ts";
import { type Search, searchFor } from "../../engine/tools/search/settings.ts";
import type { Tool } from "../../engine/tools/tool.ts";
import { agentTools } from "../../engine/tools/toolbox.ts";
import { withTrafficNote } from "../../engine/tools/traffic-note.ts";
import { runTrial } from "../../engine/trial/run.ts";
import type { Trial } from "../../engine/trial/trial.ts";
import { createAttemptLog } from "../../store/attempt-log.ts";
import { openDriver } from "../harnesses/open.ts";
import { resolveModel } from "../models/resolve.ts";
import type { Runtime } from "../runtime.ts";
import type { Equipment } from "./equipment.ts";
import type { AttemptResult, Claim } from "./organiser.ts";

/** A trial as its organiser sets it up. `findings` is asked once the agent has stopped. */
export type Setting<Findings> = Omit<Trial, "model" | "private"> & { findings(): Findings };

export type AgentOrder<Findings> = {
  ledger: Ledger;
  private: boolean;
  /** The demo has models of its own, and no paid tools. */
  demo?: boolean;
  /** In place of this worker's limit, so that entries on different workers have the same. */
  trafficMb?: number;
  /** Stands between the agent and the network, as injected faults do. */
  wrapGate?(gate: Gate): Gate;
  backend(): Promise<SandboxBackend>;
  prepare(tools: readonly Tool[]): Promise<Setting<Findings>>;
};

/** Runs a claimed trial's model as an agent, with the tools, the proxy and the log that every trial has. */
export async function runAgent<Findings>(
  { runtime, trial }: Omit<Claim<unknown>, "run">,
  equipment: Equipment,
  signal: AbortSignal,
  order: AgentOrder<Findings>,
): Promise<AttemptResult & Partial<Findings>> {
  const { db, blobs } = runtime;
  const none: Partial<Findings> = {};
  const { harness, model: id } = splitContestant(trial.model);
  const resolving = order.demo ? equipment.demoModel(id) : resolveModel(runtime, id);
  const model = await resolving.catch(asProviderError);
  if ("outcome" in model) return { ...none, ...model };
  const backend = await order.backend().catch(asSandboxError);
  if ("outcome" in backend) return { ...none, ...backend };
  const driver = await openDriver(runtime, harness, backend, signal).catch(asSandboxError);
  signal.throwIfAborted();
  if (driver && "outcome" in driver) return { ...none, ...driver };

  const log = createAttemptLog(db, trial);
  const trafficMb = order.trafficMb ?? runtime.config.sandbox.trafficMb;
  const traffic = trafficMb === undefined ? undefined : new Traffic(trafficMb);
  const opened = openGate({
    traffic,
    policy: runtime.config.sandbox.network,
    siteUrl: runtime.env.siteUrl,
    // If the lease is lost, the attempt's next step finds that out.
    onHost: (report) => void log.append({ type: "network.request", ...report }).catch(() => {}),
  });
  const gate = order.wrapGate?.(opened) ?? opened;
  try {
    const tools = agentTools(gate, order.demo ? null : searchOf(runtime));
    const { findings, ...setting } = await order.prepare(traffic ? withTrafficNote(tools, traffic) : tools);
    // Checks set up a sandbox of their own, which an entry must not be able to prevent by using up its traffic.
    const inspect: Trial["inspect"] = async (...given) => {
      traffic?.renew();
      await setting.inspect?.(...given);
    };
    const { gateway } = equipment;
    const host = {
      backend,
      onProxyConnection: createProxy(gate),
      gateway,
      ledger: order.ledger,
      log,
      blobs,
      signal,
    };
    const result = await runTrial({ ...setting, inspect, model, private: order.private }, host, driver);
    return { ...result, ...findings() };
  } finally {
    opened.close();
    await log.close(signal);
  }
}

/** A search that is set up wrongly is left out, rather than failing every trial. */
function searchOf({ config, env, log }: Runtime): Search | null {
  try {
    return searchFor(config, env.variables);
  } catch (error) {
    if (!isMeleeError(error)) throw error;
    log.warn(`Agents have no web_search. ${error.message}`);
    return null;
  }
}

/** A model that this worker cannot have, such as one whose key is not set here, ends the attempt with the reason. */
function asProviderError(error: unknown): AttemptResult {
  if (!isMeleeError(error)) throw error;
  return { outcome: "provider_error", detail: error.message };
}

/** A query that fails is not the sandbox's fault, and must not use up the trial's few tries. */
export function asSandboxError(error: unknown): AttemptResult {
  if (error instanceof DrizzleQueryError) throw error;
  return { outcome: "sandbox_error", detail: messageOf(error) };
}
