import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { checkIn, checkOut, type ProcessRow, runningProcesses } from "../../store/processes.ts";
import type { Runtime } from "../runtime.ts";
import { compareWith } from "./compare.ts";
import { readSandboxTrait, readTraits, type Traits } from "./traits.ts";

const MARK_AGAIN_MS = 10 * 60 * 1000;

export type Attendance = {
  /** Says that this process is running, and warns, once each, of what differs in the others. */
  checkIn(): Promise<void>;
  leave(): Promise<void>;
};

export type Duty = { name: "server" | "worker"; runsTrials: boolean };

export function attend(runtime: Runtime, { name: duty, runsTrials }: Duty): Attendance {
  const { db, blobs, log } = runtime;
  const id = randomUUID();
  const name = `${duty} ${process.pid} on ${hostname()}`;
  let compared = new Set<string>();
  let lasting: Traits | undefined;
  let joinedAt: Date | undefined;
  let mark: { sha256: string; at: number } | undefined;

  /** It is put again now and then, since a file that no battle names is swept away. */
  async function keepMark(): Promise<void> {
    if (mark && performance.now() - mark.at < MARK_AGAIN_MS) return;
    const { sha256 } = await blobs.put(Buffer.from(`Melee process ${id}\n`));
    mark = { sha256, at: performance.now() };
  }

  return {
    async checkIn() {
      lasting ??= await readTraits(runtime);
      // An image can be built while a process runs. A store or a sandbox that is broken is reported by its users.
      const sandbox = runsTrials ? await readSandboxTrait(runtime).catch(() => null) : null;
      const traits = { ...lasting, ...(sandbox && { sandbox }) };
      await keepMark().catch(() => {});
      const at = await checkIn(db, { id, name, traits, fileMark: mark?.sha256 ?? null });
      joinedAt ??= at;

      // One that has checked in since is alive. One that has not may be this process before a restart.
      const others = await runningProcesses(db, { id, at: joinedAt });
      const pairOf = (other: ProcessRow): string =>
        JSON.stringify([sandbox, other.id, other.traits, other.fileMark]);
      for (const other of others.filter((other) => !compared.has(pairOf(other)))) {
        for (const { problem, fix } of await compareWith(runtime, traits, other))
          log.warn(`${problem} ${fix}`);
      }
      compared = new Set(others.map(pairOf));
    },
    async leave() {
      // Nothing else has a mark's content, so it may go however lately it was put.
      const whenever = new Date(Date.now() + 24 * 60 * 60 * 1000);
      for (const sha256 of await checkOut(db, id)) await blobs.discard(sha256, whenever);
    },
  };
}
