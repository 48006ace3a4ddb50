import { Command, CommanderError } from "commander";
import { ERROR_CODES, isMeleeError } from "#lib/errors.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { backupCommand } from "./commands/backup.ts";
import { bakeoffCommand } from "./commands/bakeoff.ts";
import { battleCommand } from "./commands/battle.ts";
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { economyCommand } from "./commands/economy.ts";
import { exportCommand } from "./commands/export.ts";
import { harnessCommand } from "./commands/harness.ts";
import { imageCommand } from "./commands/image.ts";
import { importCommand } from "./commands/import.ts";
import { judgeCheckCommand } from "./commands/judge-check.ts";
import { patchCommand } from "./commands/patch.ts";
import { pruneCommand } from "./commands/prune.ts";
import { rankCommand } from "./commands/rank.ts";
import { rematchCommand } from "./commands/rematch.ts";
import { remoteCommand } from "./commands/remote.ts";
import { restoreCommand } from "./commands/restore.ts";
import { seedCommand } from "./commands/seed.ts";
import { serveCommand } from "./commands/serve.ts";
import { skillCommand } from "./commands/skill.ts";
import { storageCommand } from "./commands/storage.ts";
import { suiteCommand } from "./commands/suite.ts";
import { tokenCommand } from "./commands/token.ts";
import { workerCommand } from "./commands/worker.ts";
import { printable, tell } from "./output.ts";

// A command imports its services when it runs, so that `melee rank` never loads a database driver.
const COMMANDS = [
  serveCommand,
  workerCommand,
  doctorCommand,
  demoCommand,
  tokenCommand,
  battleCommand,
  rematchCommand,
  patchCommand,
  bakeoffCommand,
  seedCommand,
  suiteCommand,
  judgeCheckCommand,
  remoteCommand,
  skillCommand,
  economyCommand,
  rankCommand,
  importCommand,
  exportCommand,
  backupCommand,
  restoreCommand,
  imageCommand,
  harnessCommand,
  storageCommand,
  pruneCommand,
];

const program = new Command("melee")
  .description("An open arena for AI agents.")
  .showSuggestionAfterError()
  .exitOverride();

for (const command of COMMANDS) program.addCommand(inherit(command, program));

function inherit(command: Command, parent: Command): Command {
  command.copyInheritedSettings(parent);
  for (const child of command.commands) inherit(child, command);
  return command;
}

function exitStatusFor(error: unknown): number {
  // Commander has printed its own message by now.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : ERROR_CODES.bad_input.exit;
  const refusal = isMeleeError(error) ? error : storageFaultIn(error);
  if (!refusal) throw error;
  tell(`melee: ${printable(refusal.message)}`);
  return ERROR_CODES[refusal.code].exit;
}

// The reader of a pipe may stop early, as `head` does, and a file may be on a full disk.
let outputFailed = false;
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE" || outputFailed) return;
  outputFailed = true;
  process.exitCode = exitStatusFor(error);
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitStatusFor(error);
}
