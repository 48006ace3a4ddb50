import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type SuiteRun, suiteRunSchema } from "#lib/contracts/suite-run.ts";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { runAsJUnit } from "#lib/suites/junit.ts";
import { formatScore, isWhole } from "#lib/suites/words.ts";
import type { Context } from "../../services/context.ts";
import { getRun } from "../../services/suites/get.ts";
import { exportTranscripts } from "../../services/suites/transcripts.ts";
import { printResult, tell } from "../output.ts";
import { describeRun } from "./describe.ts";
import type { ReportOptions } from "./options.ts";

/** A run can take hours, so a path that cannot be written to is refused before it starts. */
export async function checkDestinations({
  output,
  junit,
  transcripts,
  resultsDir,
}: ReportOptions): Promise<void> {
  for (const path of [output, junit, transcripts, resultsDir && join(resultsDir, "result.json")]) {
    if (!path) continue;
    await writing(path, async () => {
      const found = await stat(path).catch(() => null);
      if (found?.isDirectory()) throw new Error("it is a folder");
      await access(found ? path : dirname(path), constants.W_OK);
    });
  }
}

/** Prints a run and saves its reports. */
export async function reportRun(context: Context, id: string, options: ReportOptions): Promise<SuiteRun> {
  const run = suiteRunSchema.parse(await getRun(context, { id, grades: true }));
  printResult(run, options, describeRun);

  const { junit, transcripts, failUnder } = options;
  for (const path of await saveJson(run, options)) tell(`Saved ${path}`);
  if (junit) await writing(junit, () => writeFile(junit, runAsJUnit(run)));
  if (transcripts)
    await writing(transcripts, async () => writeFile(transcripts, await exportTranscripts(context, run)));
  for (const path of [junit, transcripts]) if (path) tell(`Saved ${path}`);

  if (failUnder !== undefined && (run.averageScore ?? -1) < failUnder) {
    const score =
      run.averageScore === null
        ? "It has no score, which"
        : `Its score of ${formatScore(run.averageScore, 4)}`;
    tell(`${score} is under the ${failUnder} of --fail-under.`);
    process.exitCode = 1;
  } else if (failUnder !== undefined && !isWhole(run)) {
    const advice = "Mend what is missing, or leave a skipped scenario out with --exclude-scenario.";
    tell(`--fail-under needs a score for all that was selected, and this run lacks some. ${advice}`);
    process.exitCode = 1;
  }
  return run;
}

/** Gives the paths that it wrote. A run keeps one name in a folder of results, however often it is continued. */
export async function saveJson(run: SuiteRun, { output, resultsDir }: ReportOptions): Promise<string[]> {
  const stamp = run.createdAt.replace(/[-:Z]/g, "").replace(/[T.]/g, "_");
  const name = `result_${run.model.replace(/[^\w.-]+/g, "_")}_${stamp}.json`;
  const paths = [output, resultsDir && join(resultsDir, name)].flatMap((path) => path || []);
  for (const path of paths) await writing(path, () => writeFile(path, `${JSON.stringify(run, null, 2)}\n`));
  return paths;
}

async function writing(path: string, write: () => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await write();
  } catch (error) {
    const code = storageFaultIn(error)?.code ?? "bad_input";
    throw new MeleeError(code, `Cannot write ${path}: ${messageOf(error)}`);
  }
}
