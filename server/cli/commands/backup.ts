import { pipeline } from "node:stream/promises";
import { Command } from "commander";
import { MeleeError } from "#lib/errors.ts";
import { readEnv } from "../../env.ts";
import { describeContents, followJob } from "../backup-job.ts";
import { printResult, tell } from "../output.ts";

export const backupCommand = new Command("backup")
  .description("write the database, the stored files and the home to one archive; the arena may be running")
  .argument("<file>", "the .tar.gz to make, or - for standard output")
  .option("--no-secret", "leave out the secret, which opens the stored provider keys")
  .option("--replace", "replace the file if it exists, once the new one is whole")
  .option("--json", "print what it holds as JSON")
  .action(async (path: string, options: { secret: boolean; replace?: boolean; json?: boolean }) => {
    const isPiped = path === "-";
    if (isPiped && (options.json || process.stdout.isTTY)) {
      throw new MeleeError(
        "bad_input",
        "With -, the archive is the output: redirect it, and leave out --json.",
      );
    }
    const env = readEnv();
    const { makeBackup } = await import("../../services/backups/make.ts");
    const toOutput = (chunks: AsyncIterable<Uint8Array>) => pipeline(chunks, process.stdout, { end: false });
    const to = isPiped ? toOutput : { path, replace: options.replace };
    const report = await followJob((job) => makeBackup(env, { to, withoutSecret: !options.secret }, job));
    const done = `Backed up ${describeContents(report)}.`;
    if (isPiped) tell(done);
    else printResult(report, options, () => done);
  });
