import { expect, test } from "vitest";
import { Evidence } from "#lib/judges/evidence.ts";
import { recordsOf } from "#lib/judges/record.ts";
import { measureJudges } from "#server/engine/judges-report/records.ts";
import { simulateSeason, TASTES } from "#tests/support/judges.ts";

test("a large arena's judges are measured in a thread, with the same result", async () => {
  const judges = { "lab/acme-judge": TASTES.fair, "lab/bolt-judge": TASTES.fair };
  const season = simulateSeason({ judges, battles: 4100, models: 8, seed: 0 });
  const failed = [{ judge: "lab/only-fails", scripted: false, failures: 3 }];
  const evidence = new Evidence();
  for (const result of season) evidence.add(result, result.performance);

  const records = await measureJudges(season, ({ performance }) => performance, failed);
  expect(records).toEqual(recordsOf(evidence, failed));
  expect(records.map(({ verdicts }) => verdicts > 0)).toEqual([true, true, false]);
});
