import { channel } from "node:diagnostics_channel";
import type { Usage } from "#lib/contracts/model.ts";
import type { Outcome, RunKind, SandboxKind, TrialRole } from "#lib/contracts/trial.ts";

export type ObservedTrial = {
  trialId: string;
  runId: string;
  kind: RunKind;
  role: TrialRole;
  model: string;
  attempt: number;
};

/** What the log and the metrics are made from. No field may hold a secret, or anything that a member or a model wrote. */
export type Observations = {
  "request.ended": {
    requestId: string;
    method: string;
    route: string;
    status: number;
    ms: number;
    stream: boolean;
  };
  "battle.started": { battleId: string };
  "battle.ended": { battleId: string; status: "judged" | "failed" | "cancelled" };
  "trial.started": ObservedTrial & { takeover: boolean };
  "trial.ended": ObservedTrial & { outcome: Outcome; retrying: boolean; seconds: number | null };
  "provider.called": {
    provider: string;
    model: string;
    result: string;
    seconds: number;
    usage: Usage | null;
  };
  "sandbox.started": { kind: SandboxKind; result: "ready" | "failed"; seconds: number };
  "board.fitted": { intervals: string; battles: number; seconds: number };
  "slots.counted": { slots: number; busy: number };
};

export type Observers = { [Name in keyof Observations]?: (observed: Observations[Name]) => void };

type Message = { name: keyof Observations; observed: never };

// Node keeps one channel of a name for the whole process, so Next's copies of this module reach the same observers.
const observations = channel("melee");

export function observe<Name extends keyof Observations>(name: Name, observed: Observations[Name]): void {
  observations.publish({ name, observed });
}

/** Gives the function that stops it. */
export function addObservers(observers: Observers): () => void {
  function deliver(message: unknown): void {
    const { name, observed } = message as Message;
    observers[name]?.(observed);
  }
  observations.subscribe(deliver);
  return () => void observations.unsubscribe(deliver);
}
