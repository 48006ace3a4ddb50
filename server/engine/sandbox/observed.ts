import { observe } from "../../observations.ts";
import type { SandboxBackend } from "./sandbox.ts";

/** The same back end, with each start timed. One that is called off is no failure. */
export function observed(backend: SandboxBackend): SandboxBackend {
  const { kind, image } = backend;
  return {
    kind,
    image,
    close: () => backend.close(),
    async start(options) {
      const startedAt = performance.now();
      const report = (result: "ready" | "failed"): void =>
        observe("sandbox.started", { kind, result, seconds: (performance.now() - startedAt) / 1000 });
      const sandbox = await backend.start(options).catch((error: unknown) => {
        if (!options?.signal?.aborted) report("failed");
        throw error;
      });
      report("ready");
      return sandbox;
    },
  };
}
