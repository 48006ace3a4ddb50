import { Command } from "commander";
import { formatBytes, formatCount, plural } from "#lib/display/number.ts";
import type { Counts, Pruned } from "../../services/retention/prune.ts";
import { formatTable, printResult } from "../output.ts";

export const pruneCommand = new Command("prune")
  .description("remove the files and conversations that are past the retention limits")
  .option("--dry-run", "only say what would go")
  .option("--json", "print the result as JSON")
  .action(async (options: { dryRun?: boolean; json?: boolean }) => {
    const { OPERATOR } = await import("../../services/context.ts");
    const { withRuntime } = await import("../../services/open-runtime.ts");
    const { prune } = await import("../../services/retention/prune.ts");
    const pruned = await withRuntime((runtime) => prune({ ...runtime, viewer: OPERATOR }, options));
    printResult(pruned, options, describe);
  });

const rowOf = (title: string, { battles, suiteTrials, economyDays }: Counts): string[] => [
  title,
  ...[battles, suiteTrials, economyDays].map(formatCount),
];

function describe({ dryRun, limits, files, conversations, expired }: Pruned): string {
  const verb = dryRun ? "Would remove" : "Removed";
  const cleared =
    `${verb} ${plural(expired.sessions, "expired session")}, ${plural(expired.links, "expired link")} ` +
    `and ${plural(expired.drafts, "unfinished upload")}.`;
  if (Object.keys(limits).length === 0) {
    return `No retention limit is set in melee.yaml, so all files and conversations are kept.\n${cleared}`;
  }

  const counted = ["Battles", "Suite trials", "Economy days"].map((title) => ({
    title,
    align: "right" as const,
  }));
  const table = formatTable(
    [{ title: verb }, ...counted],
    [rowOf("Files of", files), rowOf("Conversations of", conversations)],
  );
  const freed = `Up to ${formatBytes(files.bytes)} ${dryRun ? "would be" : "will be"} freed by the first sweep an hour later.`;
  return [table, "", ...(files.bytes > 0 ? [freed] : []), cleared].join("\n");
}
