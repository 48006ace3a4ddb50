import type { Runtime } from "../services/runtime.ts";
import { requireRoom } from "../services/storage/room.ts";
import { openEquipment } from "../services/trials/equipment.ts";
import { openOwnQueue } from "../store/own-queue.ts";
import { defaultConcurrency, workTrials } from "./trials.ts";

/**
 * For a command that needs no server: while `command` runs, this process works the jobs that it puts on
 * `queue`, and no others. With no sandbox, or nowhere to put the work, it refuses before anything is stored or spent.
 */
export async function workOwnJobs<Result>(
  runtime: Runtime,
  command: (queue: string, concurrency: number) => Promise<Result>,
  concurrency = defaultConcurrency(runtime),
): Promise<Result> {
  const equipment = openEquipment(runtime);
  const closers = [equipment.close];
  try {
    await requireRoom(runtime);
    if (runtime.config.storage) await runtime.blobs.probe();
    await equipment.sandboxes.backend();
    const queue = await openOwnQueue(runtime.db, runtime.queue, runtime.notices);
    closers.unshift(queue.close);
    closers.unshift((await workTrials(runtime, equipment, { name: queue.name, concurrency })).stop);
    return await command(queue.name, concurrency);
  } finally {
    for (const close of closers) await close();
  }
}
