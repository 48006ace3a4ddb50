import { expect, test } from "vitest";
import { checkChaos, TAKEOVER } from "../../../bench/chaos/checks.ts";
import { runChaos } from "../../../bench/chaos/run.ts";

test("battles end, once each and with a true ledger, through kills of a worker and of Postgres", async () => {
  const { checks, notes } = checkChaos(await runChaos({ battles: 16, seed: 1, tell() {} }));
  // How long a takeover takes is for `npm run chaos` to say, on an idle machine.
  const missed = checks.filter(({ what, met }) => !met && what !== TAKEOVER);
  expect(missed, notes.join("\n")).toEqual([]);
});
