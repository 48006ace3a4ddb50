import { type GraderReport, graderReportSchema } from "#lib/checks/grader-report.ts";
import type { Grader } from "#lib/contracts/scenario.ts";
import type { Trace } from "#lib/contracts/trace.ts";
import { WORKSPACE } from "../sandbox/sandbox.ts";
import { withSurfaces } from "../scenario/surfaces.ts";
import { quote } from "../tools/shell.ts";
import { unpackCheckout } from "./checkout.ts";
import { type Desk, GRADING } from "./grading.ts";
import { ANSWER, ask } from "./program.ts";
import { MODULE_GRADER } from "./scripts/module-grader.ts";

const TRACE = `${GRADING}/trace.json`;
const GRADER = `${GRADING}/grader`;
const MODULE_SECONDS = 300;

/** An empty report from a script is far more likely a mistake than a 0. */
const scriptReportSchema = graderReportSchema.refine(
  ({ checkpoints, safety_violations }) => Object.keys(checkpoints ?? {}).length > 0 || safety_violations,
  'expected "checkpoints" or "safety_violations"',
);

export async function runGrader(desk: Desk, grader: Grader, trace: Trace): Promise<GraderReport> {
  const { sandbox, blobs, signal } = desk;
  const name = "The grader";
  await sandbox.writeFile(TRACE, Buffer.from(JSON.stringify(trace)));

  if (grader.kind === "command") {
    await sandbox.copyIn(GRADER, grader.files, blobs);
    const script = `GRADER=${GRADER} TRACE=${TRACE} bash -c ${quote(grader.command)} >${ANSWER}`;
    return ask(desk, { name, script, timeoutSeconds: grader.timeoutSeconds, answers: scriptReportSchema });
  }

  const checkout = await unpackCheckout(sandbox, grader.checkout, blobs, signal);
  const command = [
    "python3",
    "-B",
    "-c",
    MODULE_GRADER,
    grader.module,
    WORKSPACE,
    TRACE,
    ANSWER,
    ...(grader.surfaces ?? []),
  ];
  const line = `cd ${checkout} && ${command.map(quote).join(" ")}`;
  const script = grader.surfaces ? withSurfaces(line, `${GRADING}/openclaw`) : line;
  return ask(desk, { name, script, timeoutSeconds: MODULE_SECONDS, answers: graderReportSchema });
}
