import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { FOLDER_MARK, overlay } from "#lib/checks/workspace.ts";
import { DOCUMENT_RULES, LISTING_RULES } from "#lib/contracts/file-rule.ts";
import type { Scenario, Solution } from "#lib/contracts/scenario.ts";
import { planToolFaults } from "#lib/faults/tool-plan.ts";
import { loadSuite } from "#server/engine/scenario/load.ts";
import { DOING_NOTHING } from "#server/engine/scenario/rehearse.ts";
import { quote } from "#server/engine/tools/shell.ts";
import { startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { commands, graded } from "#tests/support/scenarios.ts";
import { call, say, steps } from "#tests/support/scripted-provider.ts";
import { CACHE } from "../sandbox/guest-image.ts";
import { MAKE_SAMPLES, SAMPLE_CHECKS } from "./office-samples.ts";
import { checkoutIn, imageBench, inPairs, startOriginal } from "./original.ts";

const CHECKOUT = checkoutIn("DUMATEBENCH", "github.com/ada-ys325/qianfan_code");
const bench = await imageBench();

const python = (script: string) => `python3 -c ${quote(script)}`;

const samples = Object.entries(SAMPLE_CHECKS).flatMap(([type, [met, unmet]]) =>
  [...met, ...unmet].map((args, index) => ({
    check: { id: `${type}_${index}`, type: `evaluate_${type}`, testbed_dir: "run_outputs", args },
    passed: index < met.length,
  })),
);
const sampleTask = await bench.only({
  "task.yaml": { task_id: "samples" },
  "instruction.md": "Make the samples.",
  "evaluator/checks.yaml": { checks: samples.map(({ check }) => check) },
});
const sampled = await bench.play(sampleTask, commands(python(MAKE_SAMPLES)));
const verdicts = graded(sampled.grade).checks.map(({ id, passed }) => ({ id, passed }));

describe("the atomic checks", () => {
  it("each pass what is right and fail what is wrong", () => {
    const types = Object.keys({ ...LISTING_RULES, ...DOCUMENT_RULES }).filter(
      (type) => type !== "log_contains",
    );
    expect(Object.keys(SAMPLE_CHECKS).sort()).toEqual(types.sort());
    expect(verdicts).toEqual(samples.map(({ check, passed }) => ({ id: check.id, passed })));
  });

  it("are strict in Melee's own format", async () => {
    const cell = (match: object) => ({
      type: "excel_cell_value",
      file: "a.xlsx",
      matches: [{ row: 1, col: 1, ...match }],
    });
    const checks = [
      cell({ value: "标题链接" }),
      cell({ row: 2, sheet: "Notes", value: "second sheet" }),
      { type: "contain", file: "a.txt", keywords: [1200, "two, three"] },
      { type: "calendar_no_overlap", username: "after_holiday" },
      { type: "calendar_no_overlap", username: "on_holiday" },
      cell({ value: "标题" }),
      cell({ row: 2, value: "second sheet" }),
      { type: "not_contain", file: "a.txt", keywords: ["one", "four"] },
    ];
    const scenario = await bench.only({ "own.yaml": { prompt: "Make the samples.", checks } });
    const { grade } = await bench.play(
      scenario,
      commands(python(MAKE_SAMPLES.replace("/outputs", "/workspace"))),
    );
    expect(graded(grade).checks.map(({ passed }) => passed)).toEqual([
      ...Array(4).fill(true),
      ...Array(4).fill(false),
    ]);
  });
});

/** A task's own evaluator, with P worked out as its batch runner does. */
const THEIR_EVALUATOR = `
import os, subprocess, sys
from dumatebench.evaluator.scoring import equal_weight_partial_pass
def answer(task):
    shared = {**os.environ, "DUMATE_EVALUATE_PY": os.path.abspath("dumatebench/evaluator/evaluate.py")}
    subprocess.run([sys.executable, task + "/evaluator/evaluator.py", "--task-dir", task], env=shared, capture_output=True)
    reward = json.load(open(task + "/run_outputs/reward.json"))
    return {"correctness": equal_weight_partial_pass(reward["checks"]), "complete": bool(reward["complete_pass"]),
        "checks": [{"id": check["id"], "passed": check["passed"]} for check in reward["checks"]]}
`;

const THEIR_CHECK = `
from dumatebench.evaluator.evaluate import run_checklist_score
def answer(case):
    result = run_checklist_score(case["folder"], [case["check"]])["checks"][0]
    return {"id": result["id"], "passed": result["passed"]}
`;

const THEIR_FAULTS = `
import os, runpy
os.environ["DUMATE_TOOL_FAULT_CONFIG"] = "dumatebench/datasets/dev/template_task/tool_faults.yaml"
wrapper = runpy.run_path("dumatebench/datasets/dev/template_task/environment/tool_wrapper.py")
def answer(tool):
    faults = [wrapper["maybe_fault"](tool, wrapper["load_config"](wrapper["CONFIG"])) for _ in range(5)]
    return [fault["kind"] for fault in faults if fault]
`;

describe.skipIf(!CHECKOUT)("beside DuMateBench's own evaluator", () => {
  let original: Awaited<ReturnType<typeof startOriginal>>;
  let crawl: Scenario;
  let calendar: Scenario;
  beforeAll(async () => {
    const { scenarios, problems } = await loadSuite(join(CHECKOUT, "dumatebench/datasets/dev"), bench.blobs);
    expect({ count: scenarios.length, problems }).toEqual({ count: 2, problems: [] });
    [crawl, calendar] = scenarios as [Scenario, Scenario];
    const parts = ["__init__.py", "evaluator", "datasets/dev/template_task"];
    original = await startOriginal(
      bench,
      CHECKOUT,
      parts.map((part) => `dumatebench/${part}`),
    );
  });

  /** Gives P for each solution, once the original has agreed on every check. */
  async function compare(scenario: Scenario, solutions: Solution[]) {
    const played = await inPairs(solutions, (solution) => bench.play(scenario, solution));
    const tasks = await inPairs(played, ({ work }) =>
      original.place(overlay(work.artifacts, scenario.answers)),
    );
    const grades = played.map(({ grade }) => graded(grade));
    expect(grades).toMatchObject(await original.ask<object>(THEIR_EVALUATOR, tasks));
    return grades.map(({ correctness }) => correctness);
  }

  it("agrees on every sample of every type of check", async () => {
    // The original sees a real empty folder, and not the mark that stands for it.
    const folder = await original.place(sampled.work.artifacts);
    await original.ask("import os\nanswer = os.remove", [`${folder}/run_outputs/tree/empty/${FOLDER_MARK}`]);
    expect(verdicts).toEqual(
      await original.ask(
        THEIR_CHECK,
        samples.map(({ check }) => ({ folder, check })),
      ),
    );
  });

  it("agrees on right and wrong outputs of the spreadsheet task", async () => {
    const headings = crawl.checks.find(({ type }) => type === "contain")?.args;
    const { file, keywords } = headings as { file: string; keywords: string[] };
    const book = file.replace("run_outputs", "/outputs");
    const start = "mkdir -p /outputs/data /outputs/code";
    const script = "echo pass >/outputs/code/crawler.py";
    const sheet = (row: string[]) =>
      python(
        `import openpyxl; b = openpyxl.Workbook(); b.active.append(${JSON.stringify(row)}); b.save("${book}")`,
      );
    const scores = await compare(crawl, [
      commands(start, script, sheet(keywords)),
      commands(start, script, sheet(keywords.toReversed())),
      commands(start, sheet(keywords.slice(0, 3))),
      commands(start, script, `echo text >${book}`),
      commands(`mkdir -p run_outputs/code && echo pass >run_outputs/code/crawler.py`),
      DOING_NOTHING,
    ]);
    expect(scores).toEqual([1, 0.8, 0.6, 0.4, 0, 0]);
    expect(crawl.rubrics.map(({ criteria }) => criteria.length).sort()).toEqual([4, 7]);
  });

  it("agrees on right and wrong outputs of the calendar task, whose tools fail at first", async () => {
    const scan = "pdftoppm -r 50 -png -singlefile files/data/meeting_agenda.pdf page";
    const ocr = "OMP_THREAD_LIMIT=1 tesseract page.png notes";
    const enter = "calendar_write --input-text notes.txt --output /outputs/calendar/Alice.ics";
    const scores = await compare(calendar, [
      commands(scan, ocr, ocr, enter, enter),
      commands(ocr, enter),
      commands("touch /outputs/calendar/Alice.ics"),
      DOING_NOTHING,
    ]);
    expect(scores).toEqual([1, 0.75, 0.5, 0.25]);
  });

  it("runs both tasks with a scripted model and a scripted judge", async () => {
    const command = "mkdir -p /outputs/code; echo pass >/outputs/code/crawler.py; calendar_write; tesseract";
    const players = {
      partial: steps(call("exec", { command }), say("Done.")),
      judge: steps(({ task }) => {
        const criteria = JSON.parse(task).criteria.map(({ id }: { id: string }) => ({
          id,
          level: 2,
          evidence: "Read.",
        }));
        return call("submit_grade", { criteria });
      }),
    };
    const { runtime } = await startArena(players, { concurrency: 0 });
    const options = ["--model", "lab/partial", "--judge", "lab/judge", "--trials", "1", "--json"];
    const variables = { ...runtime.env.variables, MELEE_CACHE: CACHE };
    const { stdout, stderr } = await runCli(["suite", "run", CHECKOUT, ...options], { variables });
    // The script alone is a fifth of the checks, and half marks on one artifact of two.
    const scores = [0.3 * 0.2 + 0.7 * 0.25, 0.75].map((score) => ({
      trials: [{ score: expect.closeTo(score, 4) }],
    }));
    expect(JSON.parse(stdout), stderr).toMatchObject({ coverage: 1, scenarios: scores });
  });

  it("injects the same faults from the same seed", async () => {
    const plans = planToolFaults(calendar.toolFaults ?? { seed: 0, tools: {} });
    const kinds = Object.values(plans).map((plan) => plan.map(({ kind }) => kind));
    expect(kinds).toHaveLength(3);
    expect(kinds).toEqual(await original.ask(THEIR_FAULTS, Object.keys(plans)));
  });
});
