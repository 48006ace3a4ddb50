import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import type { Scenario, ScenarioProblem, ScenarioSelection, SuiteFormat } from "#lib/contracts/scenario.ts";
import { suiteFileSchema } from "#lib/contracts/scenario-file.ts";
import { isMeleeError, MeleeError, messageOf } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import type { BlobStore } from "../blobs.ts";
import type { Draft } from "./draft.ts";
import { SuiteFolder } from "./folder.ts";
import { SUITE_FILE } from "./formats/melee.ts";
import { FORMATS, formatOf } from "./formats/table.ts";
import { yamlFilesIn } from "./search.ts";
import { countProfiles, FULL, goesBy, isSelected } from "./select.ts";

const MOST_PROBLEMS_TOLD = 10;

export type Suite = {
  name: string;
  format: SuiteFormat;
  root: string;
  holdout: boolean;
  /** Those that were selected and could be loaded. There is at least one. */
  scenarios: Scenario[];
  problems: ScenarioProblem[];
  /** Of the whole suite, whatever was selected. */
  profiles: Record<string, number>;
  /** The profile that its own runner takes when none is named. */
  defaultProfile: string;
};

/** Loads a folder of any format, or one scenario's file. A malformed scenario is a problem, and the rest load. */
export async function loadSuite(
  given: string,
  blobs: Pick<BlobStore, "put">,
  selection: ScenarioSelection = {},
): Promise<Suite> {
  const { path, files } = survey(given);
  const formatName = formatOf(files);
  const format = FORMATS[formatName];
  const folder = new SuiteFolder(format.rootOf(path), blobs);
  const { name = basename(folder.root), holdout } = await settingsOf(folder);

  const found: ScenarioProblem[] = [];
  const drafts = new Map<string, Draft>();
  const noting = (file: string) => (error: unknown) => {
    // A file that cannot be opened is a problem too. A blob that cannot be stored is not the suite's.
    if (storageFaultIn(error)) throw error;
    if (!isMeleeError(error) && !(error as NodeJS.ErrnoException).path?.startsWith(folder.root)) throw error;
    found.push({ file, message: messageOf(error) });
  };
  for (const file of format.pick(files, folder)) {
    const draft = await format.read(file, folder).catch(noting(folder.nameOf(file)));
    if (!draft) continue;
    const { id, source } = draft.heading;
    const twin = drafts.get(id)?.heading.source;
    if (twin) found.push({ file: source, message: `id: ${JSON.stringify(id)} is the id of ${twin} too.` });
    else drafts.set(id, draft);
  }

  const scenarios: Scenario[] = [];
  for (const { heading, body } of [...drafts.values()].filter((draft) =>
    isSelected(draft.heading, selection),
  )) {
    const loaded = await body().catch(noting(heading.source));
    if (loaded) scenarios.push({ ...heading, ...loaded });
  }

  const problems = found
    .filter(({ file }) => !folder.taken.has(join(folder.root, file)))
    .sort((a, b) => (a.file < b.file ? -1 : 1));
  const headings = [...drafts.values()].map(({ heading }) => heading);
  const sound = headings.filter(({ source }) => !problems.some(({ file }) => file === source));
  const profiles = countProfiles(sound, format.profiles);

  const known = [...headings, ...problems.map(({ file }) => ({ id: file, source: file }))];
  const unknown = selection.scenarios?.find((wanted) => !known.some((heading) => goesBy(heading, wanted)));
  if (known.length === 0)
    throw refusal(`${given} holds no scenarios. docs/scenarios.md describes the formats.`, []);
  if (unknown !== undefined) throw refusal(`${name} has no scenario ${JSON.stringify(unknown)}.`, problems);
  if (!Object.hasOwn(profiles, selection.profile ?? FULL)) {
    const names = Object.keys(profiles).join(", ");
    throw refusal(
      `${name} has no profile ${JSON.stringify(selection.profile)}. Its profiles are: ${names}.`,
      problems,
    );
  }
  if (scenarios.length === 0)
    throw refusal(`No scenario of ${name} both fits the selection and loads.`, problems);

  // A folder of one's own may have nothing in ClawProBench's core.
  const defaultProfile = profiles[format.defaultProfile] ? format.defaultProfile : FULL;
  return {
    name,
    format: formatName,
    root: folder.root,
    holdout,
    scenarios,
    problems,
    profiles,
    defaultProfile,
  };
}

function survey(given: string): { path: string; files: string[] } {
  if (!existsSync(given)) throw refusal(`${given} does not exist.`, []);
  try {
    const path = realpathSync(given);
    return { path, files: yamlFilesIn(path) };
  } catch (error) {
    throw isMeleeError(error) ? error : refusal(`${given} cannot be read: ${messageOf(error)}.`, []);
  }
}

/** A holdout must never become public for a slip in this file, so that is no mere problem. */
async function settingsOf(folder: SuiteFolder): Promise<{ name?: string; holdout: boolean }> {
  const file = join(folder.root, SUITE_FILE);
  if (!existsSync(file)) return { holdout: false };
  try {
    return (await folder.yaml(file, { lenient: false })).read(suiteFileSchema);
  } catch (error) {
    throw refusal(`${file}: ${messageOf(error)}`, []);
  }
}

function refusal(words: string, problems: readonly ScenarioProblem[]): MeleeError {
  const told = problems.slice(0, MOST_PROBLEMS_TOLD).map(({ file, message }) => `${file}: ${message}`);
  return new MeleeError("bad_input", [words, ...told].join("\n"));
}
