import { Command, Option } from "commander";
import { type BoardKind, boardKindSchema } from "#lib/contracts/board.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { boardQuerySchema } from "#lib/contracts/standings.ts";
import type { OrderingFormat } from "#lib/formats/write-orderings.ts";
import { OPERATOR } from "../../services/context.ts";

export const exportCommand = new Command("export")
  .description("print the orderings behind a board, from which `melee rank` makes the same one")
  .addOption(new Option("--format <format>", "the kind of file").choices(["jsonl", "csv"]).default("jsonl"))
  .addOption(
    new Option("--board <board>", "which board").choices(boardKindSchema.options).default("performance"),
  )
  .option("--source <name>", "`demo`, or the name of an imported file")
  .option("--category <name>", "only battles in this category")
  .option("--judge <model>", "only battles that this model judged")
  .option("--harness <name>", "only entries that ran under this harness")
  .option("--from <day>", "only battles judged on or after this day, in UTC")
  .option("--to <day>", "only battles judged on or before this day, in UTC")
  .option("--assigned", "only line-ups that Melee chose")
  .action(async ({ format, board, ...filters }: { format: OrderingFormat; board: BoardKind }) => {
    const query = parseInput(boardQuerySchema, filters);
    const { exportOrderings } = await import("../../services/boards/export.ts");
    const { withRuntime } = await import("../../services/open-runtime.ts");
    const chunks = await withRuntime((runtime) =>
      exportOrderings({ ...runtime, viewer: OPERATOR }, { kind: board, query, format }),
    );
    // Waiting for each write keeps a slow reader from piling the whole file up in memory.
    for (const chunk of chunks) await new Promise((written) => process.stdout.write(chunk, written));
  });
