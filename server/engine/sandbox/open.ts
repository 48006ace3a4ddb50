import type { BackendType } from "./backend.ts";
import {
  chooseKind,
  NO_IMAGE,
  requireBackend,
  type SandboxOptions,
  settingsFor,
  unavailable,
} from "./kinds.ts";
import { observed } from "./observed.ts";
import { remember } from "./remember.ts";
import type { SandboxBackend, Sandboxes } from "./sandbox.ts";

export function openSandboxes(options: SandboxOptions): Sandboxes {
  const settings = settingsFor(options);
  const checked = new Map<string, Promise<BackendType>>();
  const opened = new Map<string, Promise<SandboxBackend>>();
  return {
    async backend(recorded) {
      const kind = recorded?.kind ?? (await chooseKind(options.choice, settings));
      const type = await remember(checked, kind, () => requireBackend(kind, settings));
      const image = recorded?.image ?? (await type.currentImage(settings));
      if (image === undefined) throw unavailable(kind, NO_IMAGE);
      return remember(opened, `${kind} ${image}`, () => type.open(settings, image).then(observed));
    },
    async close() {
      const backends = [...opened.values()];
      opened.clear();
      await Promise.allSettled(backends.map(async (backend) => (await backend).close()));
    },
  };
}
