import { isMissingBlob } from "../../store/blobs.ts";
import { type ProcessRow, runningProcesses } from "../../store/processes.ts";
import type { Runtime } from "../runtime.ts";
import { SETTING, type Traits } from "./traits.ts";

/** A `grave` one breaks battles or sign-in. The others make results depend on which process did the work. */
export type Mismatch = { problem: string; fix: string; grave: boolean };

const WORDS: Record<string, (own: string, theirs: string) => Mismatch> = {
  secret: () => ({
    problem: "has another secret, so neither accepts the other's sessions or opens its stored keys",
    fix: "Give every process the same MELEE_SECRET.",
    grave: true,
  }),
  sandbox: (own, theirs) => ({
    problem: `runs trials in ${theirs}, and this one in ${own}, but all trials of a battle need the same`,
    fix: "Give every worker the same MELEE_SANDBOX, and run `melee image build` on each.",
    grave: true,
  }),
  version: (own, theirs) => ({
    problem: `is Melee ${theirs}, and this one is ${own}`,
    fix: "Upgrade every process.",
    grave: false,
  }),
};

const OTHER_FILES: Mismatch = {
  problem: "keeps its files where this one cannot read them, so battles will fail for want of their files",
  fix: "Give every process the same `storage`, or the same $MELEE_HOME/blobs.",
  grave: true,
};

/** What another process of the arena has that is not as it is here. */
export async function compareWith(runtime: Runtime, own: Traits, other: ProcessRow): Promise<Mismatch[]> {
  const differing = Object.entries(other.traits).flatMap(([name, theirs]) => {
    const here = own[name];
    return here === undefined || here === theirs ? [] : [{ name, here, theirs }];
  });
  const found = differing.flatMap(({ name, here, theirs }) => WORDS[name]?.(here, theirs) ?? []);

  const settings = differing.flatMap(({ name }) =>
    name.startsWith(SETTING) ? name.slice(SETTING.length) : [],
  );
  if (settings.length > 0) {
    const problem = `has other settings for ${settings.join(", ")}`;
    found.push({ problem, fix: "Give every process the same melee.yaml, and restart it.", grave: false });
  }
  if (await keepsFilesElsewhere(runtime, other)) found.push(OTHER_FILES);
  return found.map(({ problem, ...rest }) => ({ ...rest, problem: `The ${other.name} ${problem}.` }));
}

/** Equal settings prove nothing: one path is another disk on another machine. So it looks for the other's mark. */
async function keepsFilesElsewhere({ blobs, db }: Runtime, { id, fileMark }: ProcessRow): Promise<boolean> {
  if (fileMark === null || !(await blobs.read(fileMark).then(() => false, isMissingBlob))) return false;
  // It may have stopped meanwhile, and taken its mark away.
  return (await runningProcesses(db)).some((running) => running.id === id && running.fileMark === fileMark);
}
