import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { chooseTasks, type GameConfig, readGameConfig } from "#lib/economy/clawwork/config.ts";
import { tasksIn, valuesIn } from "#lib/economy/tasks/read.ts";
import { readRecords, refuse } from "#lib/economy/tasks/records.ts";
import { decodeText } from "#lib/formats/text.ts";
import { diskFolder, fileChunks } from "../../engine/economy/tasks/disk.ts";
import { readTableFile, readWhole } from "../../engine/economy/tasks/source.ts";
import type { Env } from "../../env.ts";
import { readNamedTasks, type TaskSet } from "./read-tasks.ts";

/** For the operator's command: a file of ClawWork's on this machine. */
export function readNamedFile(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readWhole(path, fileChunks(path));
}

/** ClawWork's config file, and the tasks that it picks. What the command line names wins over the file. */
export async function readNamedConfig(
  env: Env,
  file: string,
  named: { tasks?: string; values?: string },
): Promise<{ config: GameConfig; set: TaskSet }> {
  const blob = new Blob([await readNamedFile(file)]);
  const config = readGameConfig(
    basename(file),
    (await Array.fromAsync(decodeText(() => blob.stream()))).join(""),
  );

  /** Its paths start at ClawWork's own folder, which is two above its `livebench/configs`. */
  const locate = (path: string, flag: string): string =>
    [".", dirname(file), resolve(dirname(file), "../..")]
      .map((base) => resolve(base, path))
      .find(existsSync) ??
    refuse(config.name, `there is no ${path}. Run this in ClawWork's folder, or give ${flag}`);

  const values = named.values ?? (config.values && locate(config.values, "--values"));
  const source =
    named.tasks ??
    (typeof config.tasks === "string" ? locate(config.tasks, "--tasks, such as hf:openai/gdpval") : null);
  const set =
    source === null
      ? await inlineTasks(config, values)
      : await readNamedTasks(env, { tasks: source, values });
  return { config, set: { ...set, tasks: chooseTasks(config, set.tasks) } };
}

async function inlineTasks({ name, tasks }: GameConfig, values: string | undefined): Promise<TaskSet> {
  const records = await readRecords(`${name} task_source.tasks`, Buffer.from(JSON.stringify(tasks)));
  const valued = values === undefined ? undefined : valuesIn(await readTableFile(values));
  return { tasks: tasksIn(records, valued), folder: diskFolder(".") };
}
