import { Command } from "commander";
import { LIMITS } from "#lib/ranking/limits.ts";
import { DEFAULT_FIT, type FitSettings, settle } from "#lib/ranking/options.ts";
import { numberIn } from "../arguments.ts";
import { describeBoard } from "../board-table.ts";
import { printable, printResult, tell } from "../output.ts";

export const rankCommand = new Command("rank")
  .description("fit a board to a file of orderings, with no database")
  .argument("<file>", 'JSON Lines, JSON, CSV, TSV, Parquet or PrefLib; "-" for standard input')
  .option(
    "--resamples <n>",
    "bootstrap refits; 0 for the Hessian's intervals alone",
    numberIn({ min: 0, max: LIMITS.resamples, whole: true }),
    DEFAULT_FIT.resamples,
  )
  .option("--seed <n>", "seed of the bootstrap", numberIn({ min: 0, whole: true }), DEFAULT_FIT.seed)
  .option(
    "--prior <sd>",
    "standard deviation of the prior; 0 for no prior and no bootstrap",
    numberIn({ min: 0 }),
    DEFAULT_FIT.prior,
  )
  .option("--json", "print the board as JSON")
  .action(async (file: string, options: FitSettings & { json?: boolean }) => {
    const settings = settle(options);
    const { rankFile } = await import("#server/services/ranking/rank-file.ts");
    const fit = await rankFile(file, { ...settings, onSkipped: (notice) => tell(printable(notice)) });
    printResult(fit.board, options, (board) => describeBoard(board, fit.resamples));
  });
