import { Command } from "commander";
import type { BuildOptions, Progress } from "../../engine/sandbox/image/progress.ts";
import { printResult, tell } from "../output.ts";

const BAR_WIDTH = 24;

const buildCommand = new Command("build")
  .description("build the guest image, unless it is built already")
  .option("--json", "print the result as JSON")
  .action(async (options: { json?: boolean }) => {
    const { readEnv } = await import("../../env.ts");
    const { buildGuestImage } = await import("../../services/image/build.ts");
    const built = await withProgress((shown) => buildGuestImage(readEnv(), shown));
    printResult(
      built,
      options,
      ({ image, sandbox }) => `The guest image ${image} is ready, for the ${sandbox} sandbox.`,
    );
  });

const saveCommand = new Command("save")
  .description("write the guest image to a file that can be pushed to a registry")
  .argument("<file>", "the archive to write, such as guest.tar")
  .option("--json", "print the result as JSON")
  .action(async (path: string, options: { json?: boolean }) => {
    const { readEnv } = await import("../../env.ts");
    const { saveGuestImage } = await import("../../services/image/build.ts");
    const saved = await withProgress((shown) => saveGuestImage(readEnv(), path, shown));
    printResult(saved, options, ({ tag, file }) => `The guest image ${tag} is in ${file}.`);
  });

export const imageCommand = new Command("image")
  .description("the system that agents work in")
  .addCommand(buildCommand)
  .addCommand(saveCommand);

type Display = { show(progress: Progress): void; clear(): void };

function withProgress<Result>(work: (options: BuildOptions) => Promise<Result>): Promise<Result> {
  const display = process.stderr.isTTY ? progressBar() : progressLines();
  return work({ onProgress: display.show }).finally(display.clear);
}

const percent = (fraction: number): string => `${Math.floor(fraction * 100)}%`.padStart(4);

function progressBar(): Display {
  const draw = (text: string): void => void process.stderr.write(`\r\x1b[K${text}`);
  return {
    show({ fraction, step }) {
      const bar = "█".repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
      draw(`${bar} ${percent(fraction)}  ${step}`);
    },
    clear: () => draw(""),
  };
}

/** For a log: a line for each step, and for each tenth of the whole. */
function progressLines(): Display {
  let last = "";
  return {
    show({ fraction, step }) {
      const stage = `${Math.floor(fraction * 10)} ${step}`;
      if (stage !== last) tell(`${percent(fraction)}  ${step}`);
      last = stage;
    },
    clear() {},
  };
}
