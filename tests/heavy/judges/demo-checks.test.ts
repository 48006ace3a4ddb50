import { expect, test } from "vitest";
import { configSchema } from "#lib/contracts/config.ts";
import { CHECK_PATH, checkProgram, readFindings } from "#server/engine/demo/check.ts";
import type { Exercise } from "#server/engine/demo/exercise.ts";
import { DEMO_TASKS, EXERCISES } from "#server/engine/demo/tasks.ts";
import { verdictFrom } from "#server/engine/demo/verdict.ts";
import { openSandboxes } from "#server/engine/sandbox/open.ts";
import { editTool } from "#server/engine/tools/edit.ts";
import { execTool } from "#server/engine/tools/exec.ts";
import { readTool } from "#server/engine/tools/read/tool.ts";
import type { ToolContext } from "#server/engine/tools/tool.ts";
import { writeTool } from "#server/engine/tools/write.ts";
import { runToolCall } from "#server/engine/trial/tool-call.ts";
import { readEnv } from "#server/env.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { testVariables } from "#tests/support/variables.ts";

const { sandbox: choice, cache, root } = readEnv(testVariables({}));
const sandboxes = openSandboxes({ choice, cache, root, config: configSchema.parse({}).sandbox });
afterwards(sandboxes.close);

/** One sandbox, in which solution after solution is made with the real tools and then checked. */
async function openBench(exercise: Exercise) {
  const sandbox = await (await sandboxes.backend()).start();
  afterwards(() => sandbox.close());
  const context = { sandbox, signal: new AbortController().signal } as ToolContext;

  async function use(name: string, args: object | string) {
    const call = { type: "tool_call", id: "", name, arguments: JSON.stringify(args) } as const;
    const { text, isError } = await runToolCall(call, [editTool, execTool, readTool, writeTool], context);
    expect(isError, text).toBeFalsy();
    return text;
  }
  async function attachFiles() {
    for (const file of exercise.files) await use("write", file);
  }

  return async (label: string, meets: (id: string) => boolean) => {
    await attachFiles();
    for (const call of exercise.solve(meets).flatMap((move) => move.calls))
      await use(call.name, call.arguments);
    await use("exec", { command: `mkdir /tmp/${label} && mv * /tmp/${label}` });
    await attachFiles();
    await use("write", { path: CHECK_PATH, content: checkProgram(exercise) });
    const output = await use("exec", { command: `node ${CHECK_PATH} /tmp/${label}` });
    return { label, falseClaim: null, ...(readFindings(output) ?? expect.unreachable(output)) };
  };
}

// The diagonal: each kind of task, each in another variation.
const sample = EXERCISES.filter((_, index) => index % (DEMO_TASKS.length + 1) === 0);

test.each(sample)(
  "the check of $deliverable finds each fault, and orders the work by it",
  async (exercise) => {
    const attempt = await openBench(exercise);
    const ids = exercise.requirements.map(({ id }) => id);
    const observations = [await attempt("sound", () => true), await attempt("hopeless", () => false)];
    for (const fault of ids) observations.push(await attempt(fault, (id) => id !== fault));

    const { entries, ranking } = verdictFrom([...exercise.requirements], observations);
    const [sound, hopeless, ...flawed] = entries;
    expect(sound).toMatchObject({ quality: 10 });
    expect(hopeless?.quality).toBeLessThan(4);
    expect([ranking[0], ranking.at(-1)]).toEqual([["sound"], ["hopeless"]]);
    for (const { label, criteria } of flawed) {
      expect(criteria.find(({ id }) => id === label)?.level, label).toBeLessThan(4);
    }
  },
);
