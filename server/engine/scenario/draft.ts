import type { Scenario, ScenarioHeading } from "#lib/contracts/scenario.ts";
import type { Field, Written } from "#lib/formats/scenario-yaml.ts";
import { isRefusal } from "#lib/storage-fault.ts";
import type { SuiteFolder } from "./folder.ts";

export type Body = Omit<Scenario, keyof ScenarioHeading>;

/** A scenario whose own file has been read. Its other files are read only if it is chosen. */
export type Draft = { heading: ScenarioHeading; body(): Promise<Body> };

/** One row of the table of formats. */
export type Format = {
  /** Profiles that exist even when no scenario is in them. */
  profiles: readonly string[];
  /** What a run takes when it names no profile. */
  defaultProfile: string;
  /** The folder that holds everything which the scenarios under `path` may use. */
  rootOf(path: string): string;
  /** Which of the YAML files under the path that was given are scenarios. */
  pick(files: readonly string[], folder: SuiteFolder): string[];
  /** Throws `bad_input` for a malformed scenario, and so does its `body`. */
  read(file: string, folder: SuiteFolder): Promise<Draft>;
};

/** All that a format need not speak of. */
export const PLAIN = {
  limits: { timeoutSeconds: null, steps: null },
  files: [],
  commands: [],
  setUp: null,
  windUp: null,
  prelude: null,
  offline: false,
  toolFaults: null,
  networkFaults: null,
  delivered: null,
  answers: [],
  checks: [],
  grader: null,
  rubrics: [],
  references: [],
  solution: null,
  wrongSolutions: [],
} satisfies Partial<Body>;

/** Lays a refusal that comes from following a field, such as a missing file, at that field. */
export async function atField<Value>(
  written: Written,
  field: Field,
  follow: () => Promise<Value>,
): Promise<Value> {
  try {
    return await follow();
  } catch (error) {
    throw isRefusal(error) ? written.fault(field, error.message) : error;
  }
}

export function refuseRepeats(written: Written, field: Field, items: readonly { id: string }[]): void {
  const ids = items.map(({ id }) => id);
  const repeat = ids.findIndex((id, index) => ids.indexOf(id) !== index);
  if (repeat >= 0)
    throw written.fault([...field, repeat, "id"], `${JSON.stringify(ids[repeat])} is used twice`);
}
