import type { startDemoProvider } from "../../engine/demo/provider.ts";
import { createGateway } from "../../engine/gateway/create.ts";
import type { Gateway, ResolvedModel } from "../../engine/gateway/gateway.ts";
import { openSandboxes } from "../../engine/sandbox/open.ts";
import type { Sandboxes } from "../../engine/sandbox/sandbox.ts";
import { sharedCallSlots } from "../../store/call-slots.ts";
import { resolveDemoModel } from "../demo/models.ts";
import type { Runtime } from "../runtime.ts";

/** What a worker keeps for all of its trials. */
export type Equipment = {
  gateway: Gateway;
  sandboxes: Sandboxes;
  /** Starts this process's scripted provider on first use. */
  demoModel(id: string): Promise<ResolvedModel>;
  close(): Promise<void>;
};

export function openEquipment({ db, notices, env, config }: Runtime): Equipment {
  const sandboxes = openSandboxes({
    choice: env.sandbox,
    cache: env.cache,
    root: env.root,
    config: config.sandbox,
  });
  let demo: ReturnType<typeof startDemoProvider> | undefined;
  return {
    gateway: createGateway({ sharedSlots: sharedCallSlots({ db, notices }) }),
    sandboxes,
    async demoModel(id) {
      demo ??= import("../../engine/demo/provider.ts").then((module) => module.startDemoProvider());
      return resolveDemoModel(id, await demo);
    },
    async close() {
      await Promise.allSettled([sandboxes.close(), demo?.then((provider) => provider.close())]);
    },
  };
}
