import { describe } from "vitest";
import type { SandboxKind } from "#lib/contracts/trial.ts";
import { commands } from "./commands.ts";
import { connections } from "./connections.ts";
import { files } from "./files.ts";
import { isolation } from "./isolation.ts";
import { program } from "./program.ts";
import { proxy } from "./proxy.ts";
import { createRig, type Rig } from "./rig.ts";
import { survival } from "./survival.ts";
import { workspace } from "./workspace.ts";

/** To add checks, write a function that declares them, and name it here. */
const SECTIONS: Record<string, (rig: Rig) => void> = {
  commands,
  files,
  "the workspace": workspace,
  "a harness's program": program,
  connections,
  "the proxy": proxy,
  isolation,
  "limits and survival": survival,
};

/** What every back end must do. */
export function sandboxContract(kind: SandboxKind, cache: string, settings: object = {}) {
  const rig = createRig(kind, cache, settings);
  for (const [name, section] of Object.entries(SECTIONS)) describe(`${kind}: ${name}`, () => section(rig));
}
