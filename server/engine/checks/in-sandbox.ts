import { posix } from "node:path";
import { z } from "zod";
import type { GraderReport } from "#lib/checks/grader-report.ts";
import { verdict } from "#lib/checks/matching.ts";
import { COMMAND_RULES, DOCUMENT_RULES } from "#lib/contracts/file-rule.ts";
import type { Scenario } from "#lib/contracts/scenario.ts";
import type { ArgumentsOf, Check, Finding } from "#lib/contracts/scenario-check.ts";
import type { Trace } from "#lib/contracts/trace.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import { messageOf } from "#lib/errors.ts";
import { FileError, SandboxError, WORKSPACE } from "../sandbox/sandbox.ts";
import { runShell } from "../scenario/script.ts";
import { quote } from "../tools/shell.ts";
import { runGrader } from "./grader.ts";
import { type Desk, GRADING, GradingError, type GradingHost } from "./grading.ts";
import { ANSWER, ask } from "./program.ts";
import { DOCUMENT_CHECKS, SECONDS_A_CHECK } from "./scripts/documents.ts";

const ORDERS = `${GRADING}/checks.json`;
const COMMAND_SECONDS = 120;

const readsDocument = ({ type }: Check): boolean => type in DOCUMENT_RULES;
const runsCommand = ({ type }: Check): boolean => type in COMMAND_RULES;

export const needsSandbox = ({ checks, grader }: Scenario): boolean =>
  grader !== null || checks.some((check) => readsDocument(check) || runsCommand(check));

export type Examination = { findings: Map<Check, Finding>; report: GraderReport | null };

/** In a fresh sandbox with no network. Documents are read first, before anything of the agent's can run. */
export async function examineInSandbox(
  { checks, grader }: Scenario,
  files: readonly StoredFile[],
  trace: Trace,
  { backend, blobs, signal }: GradingHost,
): Promise<Examination> {
  const sandbox = await backend.start({ signal }).catch((cause: unknown) => {
    signal.throwIfAborted();
    throw new SandboxError(messageOf(cause), { cause });
  });
  try {
    const desk = { sandbox, blobs, signal };
    await sandbox.copyIn(WORKSPACE, files, blobs);
    const findings = await readDocuments(desk, checks.filter(readsDocument));
    for (const check of checks.filter(runsCommand)) findings.set(check, await runCommand(desk, check));
    const report = grader && (await runGrader(desk, grader, trace));
    return { findings, report };
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof FileError ? new GradingError(error.message) : error;
  } finally {
    await sandbox.close();
  }
}

async function readDocuments(desk: Desk, checks: readonly Check[]): Promise<Map<Check, Finding>> {
  if (checks.length === 0) return new Map();
  const orders = checks.map(({ type, args, folder = "." }) => ({
    type,
    args,
    folder: posix.join(WORKSPACE, folder),
  }));
  await desk.sandbox.writeFile(ORDERS, Buffer.from(JSON.stringify(orders)));
  const findings = await ask(desk, {
    name: "The checks of documents",
    // With -I, no file of the agent's can pass for a module.
    script: `python3 -I -c ${quote(DOCUMENT_CHECKS)} ${ORDERS} ${ANSWER}`,
    timeoutSeconds: SECONDS_A_CHECK * (checks.length + 1),
    answers: z.array(z.object({ share: z.number(), detail: z.string() })).length(checks.length),
  });
  return new Map(checks.map((check, index) => [check, findings[index] as Finding]));
}

async function runCommand({ sandbox, signal }: Desk, { args }: Check): Promise<Finding> {
  const { run, timeout_seconds = COMMAND_SECONDS } = args as ArgumentsOf<"command_succeeds">;
  const { failure } = await runShell(sandbox, run, { timeoutSeconds: timeout_seconds, signal });
  return verdict(failure === null, failure === null ? "" : `It ${failure}`);
}
