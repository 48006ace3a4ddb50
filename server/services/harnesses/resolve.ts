import { contestantId, OWN_HARNESS, splitContestant } from "#lib/contracts/harness.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { MeleeError } from "#lib/errors.ts";
import { checkFolder } from "../../engine/harness/custom.ts";
import { resolveModel } from "../models/resolve.ts";
import type { Runtime } from "../runtime.ts";
import { describeHarnesses } from "./list.ts";

/** Throws `bad_input` unless a trial can run under this harness. */
async function checkHarness(runtime: Pick<Runtime, "config" | "env">, name: string): Promise<void> {
  const names = describeHarnesses(runtime).map((harness) => harness.name);
  if (!names.includes(name)) {
    const known = `The harnesses are: ${names.join(", ")}. Declare others in melee.yaml.`;
    throw new MeleeError("bad_input", `Unknown harness ${JSON.stringify(name.slice(0, 100))}. ${known}`);
  }
  const folder = runtime.config.harnesses[name]?.folder;
  if (folder !== undefined) await checkFolder(name, folder, runtime.env.home);
}

/** Describes `ID` or `HARNESS:ID`. Under a harness, a model has an id and a row on the boards of its own. */
export async function resolveContestant(runtime: Runtime, contestant: string): Promise<ModelInfo> {
  const { harness, model: modelId } = splitContestant(contestant);
  if (harness !== OWN_HARNESS) await checkHarness(runtime, harness);
  const { id, identity, price, scripted, vision, contextTokens } = await resolveModel(runtime, modelId);
  const names = { id: contestantId(harness, id), identity: contestantId(harness, identity) };
  return { ...names, price, scripted, vision, contextTokens };
}
