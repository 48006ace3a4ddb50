import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { tablesAmong } from "#lib/economy/tasks/layout.ts";
import { tasksIn, valuesIn, type WrittenTask } from "#lib/economy/tasks/read.ts";
import { checkTableSize, type FileRecord, readRecords, refuse } from "#lib/economy/tasks/records.ts";
import { diskFolder, fileChunks } from "./disk.ts";
import type { Chunks, TaskFolder } from "./folder.ts";

/** Tasks that have been read and checked, and the folder that holds their reference files. */
export type TaskSet = { tasks: WrittenTask[]; folder: TaskFolder };

/** All of a file, which is refused as soon as it is larger than a table may be. */
export async function readWhole(name: string, chunks: Chunks): Promise<Buffer<ArrayBuffer>> {
  const read: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    checkTableSize(name, bytes);
    read.push(chunk);
  }
  return Buffer.concat(read);
}

async function readTable(name: string, chunks: Chunks | null): Promise<FileRecord[]> {
  if (!chunks) refuse(name, "there is no such file");
  return readRecords(name, await readWhole(name, chunks));
}

export function readTableFile(path: string): Promise<FileRecord[]> {
  return readTable(basename(path), fileChunks(path));
}

function join(tasks: readonly FileRecord[], values: readonly FileRecord[] | undefined): WrittenTask[] {
  const valued = values && valuesIn(values);
  const joined = tasksIn(tasks, valued);
  // Otherwise the wrong file would only show as a bill for estimates.
  if (values?.[0] && !joined.some(({ taskId }) => valued?.has(taskId))) {
    refuse(values[0].where, "neither this task_id nor any after it belongs to one of the tasks");
  }
  return joined;
}

/** `values` stands in for the folder's own file of values, if it has one. */
export async function readTaskFolder(folder: TaskFolder, values?: readonly FileRecord[]): Promise<TaskSet> {
  const tables = tablesAmong(folder.name, await folder.list());
  const read = async (path: string): Promise<FileRecord[]> => readTable(path, await folder.open(path));
  const records: FileRecord[] = [];
  for (const path of tables.tasks) records.push(...(await read(path)));
  return { tasks: join(records, values ?? (tables.values ? await read(tables.values) : undefined)), folder };
}

/** A file of tasks, or a folder that has one. */
export async function readTaskPath(path: string, values?: readonly FileRecord[]): Promise<TaskSet> {
  const stats = await stat(path).catch(() => null);
  if (stats?.isDirectory()) return readTaskFolder(diskFolder(path), values);
  return { tasks: join(await readTableFile(path), values), folder: diskFolder(dirname(path)) };
}
