import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startArena } from "#tests/support/arena.ts";
import { runCli, startCli } from "#tests/support/cli.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { hang } from "#tests/support/scripted-provider.ts";
import { wordScenario, wordWriter, writeSuite } from "#tests/support/suites.ts";

let mayBegin = 3;
const arena = await startArena(
  {
    fair: wordWriter((word) => word !== "pear"),
    stalling: (conversation) =>
      (conversation.step === 0 && mayBegin-- <= 0 ? hang() : wordWriter())(conversation),
  },
  { concurrency: 0, prices: { fair: null } },
);
const { variables } = arena.runtime.env;
const fruit = { apple: wordScenario("apple"), pear: wordScenario("pear") };

test("a run prints one JSON document, saves its reports, and runs on past a malformed scenario", async () => {
  const cwd = await createTestFolder();
  await writeSuite(join(cwd, "fruit"), { ...fruit, broken: "prompt: [1]\n" });
  const saving = [
    "--junit",
    "out/junit.xml",
    "--transcripts",
    "out/trials.jsonl",
    "--results-dir",
    "results",
  ];
  const args = [
    "suite",
    "run",
    "fruit",
    "--model",
    "lab/fair",
    "--budget",
    "5",
    "--trials",
    "2",
    "--fail-under",
    "0.6",
    "--json",
  ];
  const { status, stdout, stderr } = await runCli([...args, ...saving], { variables, cwd });

  const passed = { outcome: "finished", score: 1, passed: true };
  const failed = { outcome: "finished", score: 0, passed: false };
  expect(JSON.parse(stdout)).toMatchObject({
    status: "finished",
    ...{ averageScore: 0.5, passAll: 0.5, passAny: 0.5, coverage: 0.6666 },
    scenarios: [
      { id: "apple", trials: [passed, passed] },
      { id: "pear", trials: [failed, failed] },
    ],
    problems: [{ file: "broken.yaml", message: expect.stringContaining("prompt") }],
  });
  expect(stderr).toContain("[4/4]");
  expect(stderr).toContain("under the 0.6 of --fail-under");
  expect(stderr).toContain("Warning: lab/fair has no price");
  expect(status).toBe(1);

  const gated = await runCli(["suite", "report", JSON.parse(stdout).id, "--fail-under", "0.4"], {
    variables,
  });
  expect(gated).toMatchObject({ status: 1, stderr: expect.stringContaining("this run lacks some") });

  expect(await readFile(join(cwd, "out/junit.xml"), "utf8")).toContain('tests="5" failures="2" errors="1"');
  const lines = (await readFile(join(cwd, "out/trials.jsonl"), "utf8")).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).events.at(-1).type)).toEqual(Array(4).fill("trial.ended"));
  expect(await readdir(join(cwd, "results"))).toEqual([expect.stringMatching(/^result_lab_fair_.*\.json$/)]);

  const compared = await runCli(["suite", "compare", "--results-dir", "results"], { cwd });
  expect(compared.stdout).toMatch(/lab\/fair +0\.500 .* partial: 67% coverage/);
});

test("killed half way and continued, a run has exactly its trials and reruns no finished one", async () => {
  const folder = await writeSuite(await createTestFolder(), fruit);
  const args = ["suite", "run", folder, "--model", "lab/stalling", "--parallel", "1", "--json"];
  const begun = () =>
    arena.provider.requests.stalling?.filter(({ messages }) => messages.length === 2).length;
  const killed = startCli(args, { variables });
  await killed.waitFor(/\[3\/6\]/);
  await expect.poll(begun, { timeout: 30_000 }).toBe(4);
  const [, id] = await killed.waitFor(/Run (\S+):/);
  await killed.stop("SIGKILL");

  mayBegin = Number.POSITIVE_INFINITY;
  await writeSuite(folder, { pear: wordScenario("plum") });
  const { status, stdout, stderr } = await runCli([...args, "--continue"], { variables });
  const run = JSON.parse(stdout);
  expect({ status, id: run.id, coverage: run.coverage }).toEqual({ status: 0, id, coverage: 1 });
  expect(run.scenarios.flatMap(({ trials }) => trials.map(({ score }) => score))).toEqual(Array(6).fill(1));
  // Three that finished, the one that was cut off, and the three that were left.
  expect(begun()).toBe(7);
  expect(stderr).toContain("it keeps them as they were: pear.");
  expect(JSON.stringify(arena.provider.requests.stalling)).not.toContain("plum");
});
