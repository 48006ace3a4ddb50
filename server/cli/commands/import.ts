import { Command } from "commander";
import { withParameters } from "#lib/boards/links.ts";
import { parseInput } from "#lib/contracts/parse.ts";
import { importNameSchema } from "#lib/contracts/result.ts";
import { plural } from "#lib/display/number.ts";
import { OPERATOR } from "../../services/context.ts";
import { printable, printResult, tell } from "../output.ts";

export const importCommand = new Command("import")
  .description("store a file of orderings as boards of their own, apart from this arena's")
  .argument("<file>", "any file that `melee rank` reads")
  .requiredOption("--as <name>", "what to call it")
  .option("--replace", "replace an earlier import of that name")
  .option("--json", "print its board as JSON")
  .action(async (file: string, options: { as: string; replace?: boolean; json?: boolean }) => {
    const name = parseInput(importNameSchema, options.as, "--as");
    const { importFile } = await import("../../services/boards/import.ts");
    const { withRuntime } = await import("../../services/open-runtime.ts");
    const board = await withRuntime((runtime) =>
      importFile(
        { ...runtime, viewer: OPERATOR },
        {
          name,
          path: file,
          onSkipped: (notice) => tell(printable(notice)),
          replace: options.replace,
        },
      ),
    );
    printResult(
      board,
      options,
      ({ battles, models }) =>
        `Imported ${plural(battles, "battle")} between ${plural(models.length, "model")}. ` +
        `The board is on the site at ${withParameters("/", { source: name })}`,
    );
  });
