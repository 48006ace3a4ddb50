import { BACKENDS, chooseKind, type SandboxOptions, settingsFor } from "../kinds.ts";
import { HOST_IMAGE } from "../sandbox.ts";

/** Whether this machine's sandboxes would have only the host's programs. It starts none. */
export async function lacksImage(options: SandboxOptions): Promise<boolean> {
  const settings = settingsFor(options);
  const kind = await chooseKind(options.choice, settings);
  return kind === "namespace" && (await BACKENDS[kind].currentImage(settings)) === HOST_IMAGE;
}
