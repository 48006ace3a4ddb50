import { join } from "node:path";
import type { Attachment } from "#lib/contracts/submission.ts";
import { readRecords } from "#lib/economy/tasks/records.ts";
import { MeleeError } from "#lib/errors.ts";
import { checkAttachments } from "#lib/submission/attachments.ts";
import { uploadedFolder } from "../../engine/economy/tasks/folder.ts";
import { huggingFaceFolder, namesDataset } from "../../engine/economy/tasks/hugging-face.ts";
import {
  readTableFile,
  readTaskFolder,
  readTaskPath,
  type TaskSet,
} from "../../engine/economy/tasks/source.ts";
import type { Env } from "../../env.ts";
import { type Context, requireMember } from "../context.ts";

export type { TaskSet };

/** The folder, in Melee's own package, of the tasks that are played when none are given. */
const STARTER = "economy-tasks";

/** For the operator's command: paths on this machine, or a data set. It needs no database. */
export async function readNamedTasks(env: Env, named: { tasks?: string; values?: string }): Promise<TaskSet> {
  const values = named.values === undefined ? undefined : await readTableFile(named.values);
  const { tasks = join(env.root, STARTER) } = named;
  if (!namesDataset(tasks)) return readTaskPath(tasks, values);
  return readTaskFolder(await huggingFaceFolder(tasks, env.variables), values);
}

/** For the site: what was attached, or a data set with perhaps its values attached. It names no path. */
export async function readSentTasks(
  context: Context,
  sent: { dataset?: string; files: readonly Attachment[] },
): Promise<TaskSet> {
  const files = checkAttachments(sent.files);
  if (!sent.dataset)
    return files.length > 0
      ? readTaskFolder(uploadedFolder(files))
      : readTaskPath(join(context.env.root, STARTER));

  // The download may take gigabytes, and carries the operator's token.
  if (requireMember(context).role !== "admin") {
    throw new MeleeError(
      "forbidden",
      "Only an admin can take tasks from Hugging Face. Attach them as files.",
    );
  }
  const [valuesFile, ...others] = files;
  if (others.length > 0)
    throw new MeleeError("bad_input", "With a data set, attach one file at most: its values.");
  const values = valuesFile && (await readRecords(valuesFile.path, valuesFile.content));
  return readTaskFolder(await huggingFaceFolder(sent.dataset, context.env.variables), values);
}
