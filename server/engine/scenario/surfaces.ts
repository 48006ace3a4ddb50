/**
 * ClawProBench's native graders compare the work with what the `openclaw` command says of its own state. That
 * state ends with the agent's sandbox. So the command's answers are recorded there, and played back to the grader.
 */

import { PROGRAM_BIN } from "../harness/harness.ts";
import { WORKSPACE } from "../sandbox/sandbox.ts";
import { quote } from "../tools/shell.ts";

/** It leaves with the workspace, so it is kept as long as the work is, and people can read it. */
const SURFACES_RECORD = `${WORKSPACE}/.openclaw-surfaces.json`;

const DRY_RUN = "message send --dry-run --json --channel telegram --target @benchmark_target --message";

/** What ClawProBench asks of each surface. */
const QUESTIONS = new Map([
  ["skills", "skills list --json".split(" ")],
  ["memory", "memory search --query test --max-results 3".split(" ")],
  ["browser", "browser status --json".split(" ")],
  ["cron", "cron list --json".split(" ")],
  ["directory", "directory self --json".split(" ")],
  ["agents", "agents list --json".split(" ")],
  ["sessions", "sessions --json".split(" ")],
  ["message", [...DRY_RUN.split(" "), "hello from benchmark"]],
]);

/** The checkout's ways to reach the command, or the trace's snapshot of it. */
const ASKS_OPENCLAW =
  /load_\w+_inventory|run_openclaw_|directory_(peers|required)|(search|status|list)_output|message_dry_run|trace_native_|native_environment/;

/** Each answer takes OpenClaw seconds, and most native graders read only the work. */
export const asksOpenClaw = (graderSource: string): boolean => ASKS_OPENCLAW.test(graderSource);

/** A command that hangs is recorded as failing, with the status that `timeout` gives. */
const RECORD = `
import json, subprocess, sys
answers = []
for arguments in json.loads(sys.argv[1]):
    ran = subprocess.run(["timeout", "--kill-after=5", "180", "${PROGRAM_BIN}/openclaw", *arguments], capture_output=True, text=True, errors="replace")
    answers.append({"arguments": arguments, "status": ran.returncode, "stdout": ran.stdout, "stderr": ran.stderr})
with open(sys.argv[2], "w") as file:
    json.dump(answers, file, indent=2)
`;

/** Shell for the agent's sandbox, once the agent has stopped. Whatever it left under the record's name goes. */
export function recordSurfaces(surfaces: readonly string[]): string {
  const questions = JSON.stringify(surfaces.map((surface) => QUESTIONS.get(surface)).filter(Boolean));
  return `rm -rf ${SURFACES_RECORD}; python3 -I -c ${quote(RECORD)} ${quote(questions)} ${SURFACES_RECORD}`;
}

const PLAY_BACK = `#!/usr/bin/env -S python3 -I
import json, pathlib, sys
folder = pathlib.Path(__file__).parent
for answer in json.loads((folder / "record.json").read_text()):
    if answer["arguments"] == sys.argv[1:]:
        sys.stdout.write(answer["stdout"])
        sys.stderr.write(answer["stderr"])
        sys.exit(answer["status"])
(folder / "unanswered").write_text(" ".join(sys.argv[1:]))
sys.exit(1)
`;

/**
 * Wraps a grader's command, with `folder` to work in. Graders take a failing command for a fact about OpenClaw,
 * so a question with no recorded answer fails the grading instead.
 */
export function withSurfaces(command: string, folder: string): string {
  return `mkdir -p ${folder}
mv ${SURFACES_RECORD} ${folder}/record.json 2>/dev/null || { echo "OpenClaw's state was not recorded."; exit 1; }
printf %s ${quote(PLAY_BACK)} >${folder}/openclaw && chmod +x ${folder}/openclaw
export PATH=${folder}:$PATH
${command} || exit
[ ! -e ${folder}/unanswered ] || { echo "No answer was recorded for: openclaw $(cat ${folder}/unanswered)"; exit 1; }`;
}
