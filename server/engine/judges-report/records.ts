import { on } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Ranking } from "#lib/contracts/board.ts";
import type { JudgeRecord } from "#lib/contracts/judges.ts";
import type { Result } from "#lib/contracts/result.ts";
import { Evidence } from "#lib/judges/evidence.ts";
import { type Failed, recordsOf } from "#lib/judges/record.ts";

/** Verdicts copied to the thread between turns of the event loop: a few milliseconds' worth. Fewer need no thread. */
const SLICE = 2000;

type Verdict = Pick<Result, "judge" | "judgement"> & { votes: Ranking | undefined };

/** The thread is sent every verdict, and then the failures, to which it answers. */
export type Delivery = { verdicts: Verdict[] } | { failed: readonly Failed[] };

/** Every judge's record, without holding up the calling thread. */
export async function measureJudges(
  results: readonly Result[],
  votesOn: (result: Result) => Ranking | undefined,
  failed: readonly Failed[],
): Promise<JudgeRecord[]> {
  if (results.length <= SLICE) {
    const evidence = new Evidence();
    for (const result of results) evidence.add(result, votesOn(result));
    return recordsOf(evidence, failed);
  }

  // Flags such as --inspect are meant for the main thread alone.
  const thread = new Worker(new URL("./thread.ts", import.meta.url), { execArgv: [] });
  const answers = on(thread, "message", { close: ["exit"] });
  const deliver = (delivery: Delivery): void => thread.postMessage(delivery);
  try {
    for (let from = 0; from < results.length; from += SLICE) {
      const slice = results.slice(from, from + SLICE);
      deliver({
        verdicts: slice.map((result) => ({
          judge: result.judge,
          judgement: result.judgement,
          votes: votesOn(result),
        })),
      });
      await setImmediate();
    }
    deliver({ failed });
    for await (const [records] of answers) return records;
    throw new Error("The judges' thread ended without a result.");
  } finally {
    await thread.terminate();
  }
}
