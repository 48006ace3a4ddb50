import { Command } from "commander";
import { formatBytes, plural } from "#lib/display/number.ts";
import type { Moved } from "../../services/storage/move.ts";
import { printResult, tell } from "../output.ts";

const TELL_EVERY_FILES = 1000;

type Options = { keep?: boolean; json?: boolean };

const moveCommand = new Command("move")
  .description("move the home's files to the bucket that melee.yaml names")
  .option("--keep", "copy them, and leave the home's in place")
  .option("--json", "print the result as JSON")
  .action(async (options: Options) => {
    const { OPERATOR } = await import("../../services/context.ts");
    const { withRuntime } = await import("../../services/open-runtime.ts");
    const { moveToBucket } = await import("../../services/storage/move.ts");
    function onProgress(moved: Moved): void {
      if (moved.files % TELL_EVERY_FILES === 0) tell(`${amountOf(moved)} so far.`);
    }
    const moved = await withRuntime((runtime) =>
      moveToBucket({ ...runtime, viewer: OPERATOR }, { keep: options.keep, onProgress }),
    );
    printResult(moved, options, () => describe(moved, options));
    if (moved.damaged.length > 0) process.exitCode = 1;
  });

export const storageCommand = new Command("storage")
  .description("manage where files are kept")
  .addCommand(moveCommand);

const amountOf = ({ files, bytes }: Moved): string => `${plural(files, "file")} (${formatBytes(bytes)})`;

function describe(moved: Moved, { keep }: Options): string {
  return [
    `${keep ? "Copied" : "Moved"} ${amountOf(moved)} to the bucket.`,
    ...moved.damaged.map((name) => `Left in the home, since it or its copy does not match its hash: ${name}`),
  ].join("\n");
}
