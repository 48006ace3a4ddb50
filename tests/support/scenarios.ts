import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { stringify } from "yaml";
import type { Grade } from "#lib/contracts/grade.ts";
import type { Message } from "#lib/contracts/message.ts";
import type { Scenario, ScenarioSelection, Solution } from "#lib/contracts/scenario.ts";
import type { BlobStore } from "#server/engine/blobs.ts";
import { type GradingHost, gradeTrial } from "#server/engine/checks/grade.ts";
import { memoryBlobs } from "#server/engine/memory-blobs.ts";
import { openGate } from "#server/engine/network/gate.ts";
import type { SandboxBackend } from "#server/engine/sandbox/sandbox.ts";
import { loadSuite } from "#server/engine/scenario/load.ts";
import { rehearse } from "#server/engine/scenario/rehearse.ts";
import { afterwards } from "./afterwards.ts";

type SuiteFiles = Record<string, string | Uint8Array | object>;

/** Makes a suite's folder. An object is written as YAML. */
export async function writeSuite(files: SuiteFiles) {
  const folder = await mkdtemp(join(tmpdir(), "melee-suite-"));
  afterwards(() => rm(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), isRaw ? content : stringify(content));
  }
  return folder;
}

/** For grading that must start no sandbox. */
const NO_SANDBOX: SandboxBackend = {
  kind: "namespace",
  image: "none",
  start: () => Promise.reject(new Error("This should need no sandbox.")),
  close: async () => {},
};

/** Loads, plays and grades scenarios, with blobs in memory and the network off. */
export function scenarioBench(backend = NO_SANDBOX) {
  const blobs = memoryBlobs();
  const { signal } = new AbortController();
  const host = { backend, blobs, signal, openGate: () => openGate({ policy: "off", onHost() {} }) };
  const load = async (files: SuiteFiles, selection?: ScenarioSelection) =>
    loadSuite(await writeSuite(files), blobs, selection);
  return {
    ...host,
    host,
    load,
    /** The first scenario of these files. */
    only: async (files: SuiteFiles) => (await load(files)).scenarios[0] as Scenario,
    async play(scenario: Scenario, solution: Solution, more: Partial<GradingHost> = {}) {
      const work = await rehearse(scenario, solution, host);
      return { work, grade: await gradeTrial(scenario, work, { ...host, ...more }) };
    },
  };
}

export function graded(grade: Grade) {
  if (grade.status === "error") throw new Error(grade.message);
  return grade;
}

export const commands = (...lines: string[]): Solution => ({
  steps: lines.map((command) => ({ tool: "exec", args: { command } })),
  answer: "Done.",
});

export function storeFiles(blobs: BlobStore, files: Record<string, string>) {
  return Promise.all(
    Object.entries(files).map(async ([path, text]) => ({ path, ...(await blobs.put(Buffer.from(text))) })),
  );
}

export type Call = { tool: string; args?: object | string; result?: string; failed?: boolean };

/** The messages of an agent that made these calls, and then said `answer`. */
export function conversationOf(calls: readonly Call[], answer = ""): Message[] {
  const steps = calls.flatMap(({ tool: name, args = {}, result = "", failed = false }, index): Message[] => {
    const [id, written] = [`call_${index}`, typeof args === "string" ? args : JSON.stringify(args)];
    return [
      { role: "assistant", parts: [{ type: "tool_call", id, name, arguments: written }] },
      { role: "tool", callId: id, name, text: result, isError: failed },
    ];
  });
  return [...steps, { role: "assistant", parts: [{ type: "text", text: answer }] }];
}
