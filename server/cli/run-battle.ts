import type { Readable } from "node:stream";
import { openPatch } from "../services/battles/patch.ts";
import { runBattleToEnd } from "../services/battles/run-to-end.ts";
import type { BattleOrder } from "../services/battles/submit.ts";
import type { Context } from "../services/context.ts";
import type { BattleOptions } from "./battle-options.ts";
import { describeBattle, describeEvent } from "./battle-report.ts";
import { printable, printResult, tell } from "./output.ts";
import { withOwnJobs } from "./own-jobs.ts";
import { makePatchFolder, savePatches } from "./patches.ts";

/** Works a battle to its end in this process, and prints it. */
export async function runBattle(
  orderFor: (context: Context) => BattleOrder | Promise<BattleOrder>,
  options: BattleOptions,
): Promise<void> {
  const { patches } = options;
  if (patches !== undefined) await makePatchFolder(patches);
  const battle = await withOwnJobs(async (context, { queue, signal }) => {
    const ended = await runBattleToEnd(context, await orderFor(context), {
      queue,
      signal,
      onEvent(event, submitted) {
        const waiting = event.type === "battle.queued" && submitted.cause;
        const line = waiting || describeEvent(event, submitted);
        if (line) tell(printable(line));
      },
    });
    const patchOf = async (label: string): Promise<Readable> =>
      (await openPatch(context, { id: ended.id, label })).content;
    if (patches !== undefined) await savePatches(ended, patches, patchOf);
    return ended;
  });
  printResult(battle, options, describeBattle);
  if (battle.status !== "judged") process.exitCode = 1;
}
