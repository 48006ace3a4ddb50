import { z } from "zod";
import { parseInput } from "../contracts/parse.ts";
import { MOST_SERIES_TASKS } from "../contracts/series.ts";
import { type Attachment, taskSchema } from "../contracts/submission.ts";
import { formatCount } from "../display/number.ts";
import { titleOf } from "../display/text.ts";
import { MeleeError } from "../errors.ts";
import { decodeText } from "../formats/text.ts";

export type NamedTask = { name: string; task: string; files: Attachment[] };

/** In a task's own folder, the first of these that is there holds the task. */
const TASK_FILES = ["task", "instruction", "instructions", "prompt", "readme"].flatMap((name) => [
  `${name}.md`,
  `${name}.txt`,
]);

/** What an operating system or an editor leaves beside people's files. */
const LITTER = /^\.|^__MACOSX\/|(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;
const TEXT_FILE = /\.(md|txt)$/i;
const LIST_FILE = /\.(jsonl|ndjson)$/i;
const DIVIDER = /^-{3,}[ \t]*$/m;

const lineSchema = z.object({
  task: taskSchema,
  id: z.coerce
    .string()
    .regex(/^\P{Cc}*$/u, "expected one line of text")
    .optional(),
});
const byName = new Intl.Collator("en", { numeric: true }).compare;

async function textOfFile(content: Uint8Array): Promise<string> {
  let text = "";
  for await (const piece of decodeText(() => new Blob([content.slice()]).stream())) text += piece;
  return text.trim();
}

export function namedTask(task: string): NamedTask {
  return { name: titleOf(task), task, files: [] };
}

/** Tasks typed one after another, with a line of dashes between them. */
export function splitTasks(text: string): string[] {
  const parts = text.replace(/\r\n?/g, "\n").split(DIVIDER);
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** The tasks in one file: JSON Lines with a `task` or `prompt` field, or text with dividers, or one a line. */
export async function tasksInFile({ path, content }: Attachment): Promise<NamedTask[]> {
  const text = await textOfFile(content);
  const isList = LIST_FILE.test(path) || text.startsWith("{");
  const divided = !isList && DIVIDER.test(text);
  const parts = divided ? splitTasks(text) : text.split("\n");
  checkTaskCount(parts.filter((part) => part.trim()).length);

  return parts.flatMap((part, index) => {
    if (!part.trim()) return [];
    const place = `${path} ${divided ? "task" : "line"} ${index + 1}`;
    return isList ? taskInLine(part, place) : namedTask(parseInput(taskSchema, part.trim(), place));
  });
}

export function checkTaskCount(tasks: number): void {
  if (tasks <= MOST_SERIES_TASKS) return;
  throw new MeleeError(
    "bad_input",
    `There are ${formatCount(tasks)} tasks, and ${formatCount(MOST_SERIES_TASKS)} is the most.`,
  );
}

function taskInLine(line: string, place: string): NamedTask {
  let fields: Record<string, unknown>;
  try {
    fields = Object.fromEntries(
      Object.entries(JSON.parse(line)).map(([key, value]) => [key.toLowerCase(), value]),
    );
  } catch {
    throw new MeleeError("bad_input", `${place}: expected JSON such as {"task": "…"}.`);
  }
  const { task, id } = parseInput(
    lineSchema,
    { id: fields.id ?? undefined, task: fields.task ?? fields.prompt },
    place,
  );
  return { ...namedTask(task), ...(id && { name: titleOf(id) }) };
}

const topOf = ({ path }: Attachment): string => path.slice(0, path.indexOf("/") + 1);
const inside = (file: Attachment): Attachment => ({ ...file, path: file.path.slice(topOf(file).length) });

function taskFileAmong(files: readonly Attachment[]): Attachment | undefined {
  return TASK_FILES.flatMap((name) => files.filter(({ path }) => path.toLowerCase() === name))[0];
}

/**
 * The tasks in a folder, by name. A `.md` or `.txt` file is one task, and a `.jsonl` file a list of them.
 * A folder is one task with its files, whose text is in `task.md`; so is the folder itself, if it has one.
 */
export async function tasksInFolder(all: readonly Attachment[]): Promise<NamedTask[]> {
  const files = all.filter(({ path }) => !LITTER.test(path) && !/^readme\.(md|txt)$/i.test(path));
  if (files.some(({ path }) => /^task\.(md|txt)$/i.test(path))) {
    return (await taskOfFolder("", files)).map((only) => ({ ...only, name: titleOf(only.task) }));
  }
  const groups = Map.groupBy(files, (file) => topOf(file) || file.path);

  // A browser sends a chosen folder with its own name in front.
  const [only] = groups.size === 1 ? groups : [];
  const taskFile = only && taskFileAmong(only[1].map(inside));
  if (only?.[0].endsWith("/") && (!taskFile || /^readme/i.test(taskFile.path))) {
    return tasksInFolder(only[1].map(inside));
  }

  const tasks: NamedTask[] = [];
  for (const [name, group] of [...groups].sort(([a], [b]) => byName(a, b))) {
    tasks.push(...(await (name.endsWith("/") ? taskOfFolder(name, group.map(inside)) : tasksOfFile(group))));
  }
  return tasks;
}

async function taskOfFolder(name: string, files: Attachment[]): Promise<NamedTask[]> {
  const taskFile = taskFileAmong(files);
  if (!taskFile)
    throw new MeleeError("bad_input", `The folder ${name} has no task.md to say what its task is.`);
  const task = parseInput(taskSchema, await textOfFile(taskFile.content), name + taskFile.path);
  return [{ name: name.slice(0, -1), task, files: files.filter((file) => file !== taskFile) }];
}

async function tasksOfFile([file]: Attachment[]): Promise<NamedTask[]> {
  if (!file) return [];
  if (LIST_FILE.test(file.path)) return tasksInFile(file);
  if (!TEXT_FILE.test(file.path)) {
    throw new MeleeError(
      "bad_input",
      `${file.path} is not a task (.md, .txt or .jsonl). To attach it to one, put both in a folder, with the task in task.md.`,
    );
  }
  const task = parseInput(taskSchema, await textOfFile(file.content), file.path);
  return [{ name: file.path.replace(TEXT_FILE, ""), task, files: [] }];
}
