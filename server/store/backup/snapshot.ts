import type { MigrationMeta } from "drizzle-orm/migrator";
import type { Database, Session } from "#db/client.ts";
import { liftTimeLimits, MIGRATIONS_LOCK, readSchemaVersion } from "#db/migrate.ts";
import type { BackupHeader } from "#lib/contracts/backup.ts";
import { MeleeError } from "#lib/errors.ts";
import { SHARED_QUEUE } from "../queue.ts";
import { copyTarget, pinCopySettings, readTables, type Table } from "./catalogue.ts";

/** The lock that a worker needs to remove a stored file, in this release and in every earlier one. */
const SWEEP_LOCK = "hashtext('melee.sweep')";

/** Their rows tell of processes that are running, and would be false of a restored arena. */
const OF_THE_MOMENT = ["processes", "call_tickets", "open_streams"];

/** A tar entry states its size first, so a table goes in parts of whole rows, and one part is in memory at a time. */
const PART_BYTES = 4 * 2 ** 20;

export type Snapshot = {
  facts: Pick<BackupHeader, "postgres" | "schema" | "tables" | "sequences" | "queued">;
  /** Every row, as `COPY` writes it. Migrations wait until the last has been read. */
  parts(): AsyncIterable<{ table: string; part: number; rows: Buffer }>;
  /** Lets stored files be removed again. It rejects if they could have been before now. */
  release(): Promise<void>;
};

/** The database as it is at one moment, whichever release's schema it has. It lasts until `db` is closed. */
export async function takeSnapshot(db: Database, migrations: readonly MigrationMeta[]): Promise<Snapshot> {
  const session = await db.$client.reserve();
  await liftTimeLimits(session);
  await pinCopySettings(session);
  // Before the snapshot, so that it names no file which a sweep is just removing.
  await session.unsafe(`select pg_advisory_lock_shared(${SWEEP_LOCK})`);
  await session.unsafe(`select pg_advisory_lock_shared(${MIGRATIONS_LOCK})`);
  await session`begin isolation level repeatable read read only`;
  const facts = await readFacts(session, migrations);
  return {
    facts,
    async *parts() {
      for (const table of facts.tables) {
        if (!OF_THE_MOMENT.includes(table.name)) yield* partsOf(session, table);
      }
      await session`commit`;
      await session.unsafe(`select pg_advisory_unlock_shared(${MIGRATIONS_LOCK})`);
    },
    async release() {
      const [lock] = await session.unsafe(`select pg_advisory_unlock_shared(${SWEEP_LOCK}) as held`);
      if (!lock?.held) throw new Error("the connection to the database was lost");
    },
  };
}

async function readFacts(session: Session, migrations: readonly MigrationMeta[]): Promise<Snapshot["facts"]> {
  const schema = await readSchemaVersion(session, migrations);
  if (schema === null) throw new MeleeError("not_found", "The database holds no arena to back up.");
  const [server] = await session`
    select current_setting('server_version_num')::int / 10000 as major,
           to_regclass('pgboss.job') is not null as has_queue`;
  // Sequences stand outside the snapshot, so each is at or past every number in it.
  const sequences = await session<{ name: string; last: string }[]>`
    select sequencename::text as name, last_value::text as last from pg_sequences
    where schemaname = current_schema() and last_value is not null order by sequencename`;
  // pg-boss's own tables change with its version, so only what its jobs stand for is kept.
  const jobs = server?.has_queue
    ? await session`
        select distinct trials.id from pgboss.job as job join trials on trials.id = (job.data ->> 'trialId')::uuid
        where job.name = ${SHARED_QUEUE} and job.state < 'completed' and trials.status <> 'ended'`
    : [];
  const tables = await readTables(session);
  return {
    postgres: server?.major,
    schema,
    tables,
    sequences: [...sequences],
    queued: jobs.map(({ id }) => id),
  };
}

async function* partsOf(session: Session, table: Table): ReturnType<Snapshot["parts"]> {
  let [chunks, bytes, part] = [[] as Buffer[], 0, 1];
  for await (const chunk of await session.unsafe(`copy ${copyTarget(table)} to stdout`).readable()) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes < PART_BYTES || chunk.at(-1) !== 0x0a) continue;
    yield { table: table.name, part, rows: Buffer.concat(chunks) };
    [chunks, bytes, part] = [[], 0, part + 1];
  }
  if (bytes > 0) yield { table: table.name, part, rows: Buffer.concat(chunks) };
}
