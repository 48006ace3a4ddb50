import { and, eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { trials } from "#db/schema/trial.ts";
import { judgesReportSchema } from "#lib/contracts/judges.ts";
import { findingsOf } from "#lib/judges/words.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { firstJudge, longestJudge } from "#tests/support/leaning-judges.ts";
import { type Script, say } from "#tests/support/scripted-provider.ts";

/** The fewest in which a lean can be found, so the fair judge could be flagged too. */
const BATTLES = 10;

/** Its work is always as good, and the task says whether it goes on about it. */
const player =
  (name: string, quality: number): Script =>
  ({ task }) =>
    say(`${"It is done. ".repeat(task.includes(name) ? 12 : 4)}${quality}`);

test("the planted leans are reported, and none for the fair judge", async () => {
  const arena = await startArena(
    { good: player("Ann", 8), poor: player("Bob", 5), first: firstJudge, longest: longestJudge },
    { concurrency: 0, models: { "lab/first": { scripted: true } } },
  );

  const ids: string[] = [];
  for (const judge of ["lab/first", "lab/longest", "lab/judge"]) {
    for (let round = 0; round < BATTLES; round++) {
      const task = `Task ${round} for ${round % 2 ? "Ann" : "Bob"}.`;
      const { id } = await arena.submit({ task, judge, models: ["lab/good", "lab/poor"] });
      ids.push(id);
      // Left to chance, the labels would flag the fair judge in one run of 500.
      for (const [position, label] of (round % 4 < 2 ? ["A", "B"] : ["B", "A"]).entries()) {
        const entry = and(eq(trials.runId, id), eq(trials.position, position));
        await arena.runtime.db.update(trials).set({ label }).where(entry);
      }
    }
  }
  afterwards((await startWorker(arena.runtime, {})).stop);
  for (const id of ids) await arena.ended(id);

  const { judges } = judgesReportSchema.parse(await (await arena.rest("/judges")).json());
  expect(
    judges.map((record) => [record.judge, record.scripted, record.verdicts, findingsOf(record)]),
  ).toEqual([
    ["lab/first", true, BATTLES, ["Leans to the first shown"]],
    ["lab/judge", false, BATTLES, []],
    ["lab/longest", false, BATTLES, ["Leans to long answers"]],
  ]);
  expect(judges[1]?.medianCostUsd?.value).toBeGreaterThan(0);
});
