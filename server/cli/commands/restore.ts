import { Command } from "commander";
import { plural } from "#lib/display/number.ts";
import { MeleeError } from "#lib/errors.ts";
import { readEnv } from "../../env.ts";
import { describeContents, followJob } from "../backup-job.ts";
import { printResult } from "../output.ts";

export const restoreCommand = new Command("restore")
  .description("make an empty home, and an empty database, into the arena of a backup")
  .argument("<file>", "an archive that `melee backup` made, in this release or an earlier one")
  .option("--check", "only verify the archive; it needs no home or database")
  .option("--reuse-storage", "accept a bucket that holds the files of an arena which is gone for good")
  .option("--json", "print what it holds as JSON")
  .action(async (path: string, options: { check?: boolean; reuseStorage?: boolean; json?: boolean }) => {
    if (path === "-") {
      throw new MeleeError(
        "bad_input",
        "A restore cannot read standard input. Save the archive, and name the file.",
      );
    }
    const env = readEnv();
    if (options.check) {
      const { checkBackup } = await import("../../services/backups/check.ts");
      const report = await followJob((job) => checkBackup(env, path, job));
      return printResult(report, options, () => `The archive is whole: ${describeContents(report)}.`);
    }
    const { restoreBackup } = await import("../../services/backups/restore.ts");
    const report = await followJob((job) =>
      restoreBackup(env, { path, reuseStorage: options.reuseStorage }, job),
    );
    const { queuedTrials } = report;
    const queued =
      queuedTrials > 0 ? ` A worker will take up ${plural(queuedTrials, "unfinished trial")}.` : "";
    printResult(report, options, () => `Restored ${describeContents(report)}.${queued}`);
  });
