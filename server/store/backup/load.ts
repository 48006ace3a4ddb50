import { pipeline } from "node:stream/promises";
import type { MigrationMeta } from "drizzle-orm/migrator";
import type { Session } from "#db/client.ts";
import { applyMigrations, lockMigrations } from "#db/migrate.ts";
import type { BackupHeader } from "#lib/contracts/backup.ts";
import { MeleeError } from "#lib/errors.ts";
import { copyTarget, pinCopySettings, quote, readTables, type Table } from "./catalogue.ts";
import type { Bytes } from "./tar.ts";

export type Load = {
  /** Tables of the archive that no migration of Melee's makes. Their rows are passed over. */
  foreign: string[];
  add(table: string, rows: Bytes): Promise<void>;
  /** Checks every reference between the rows, and migrates them to this release's schema. */
  finish(): Promise<void>;
};

export async function requireEmptyDatabase(session: Session): Promise<void> {
  const [table] = await readTables(session);
  const migrated = await session`select from pg_tables where schemaname = 'drizzle'`;
  if (!table && migrated.length === 0) return;
  throw new MeleeError(
    "conflict",
    `The database is not empty: it has ${table ? `the table "${table.name}"` : "a record of migrations"}. ` +
      "Point DATABASE_URL at a new database, and start no Melee on it until the restore is done.",
  );
}

/**
 * Gives an empty database the schema that the backup was made from, in the caller's transaction. The schema comes
 * from our own migrations and the rows go in by COPY, so nothing in an archive is ever run as SQL.
 */
export async function beginLoad(
  session: Session,
  header: BackupHeader,
  migrations: readonly MigrationMeta[],
): Promise<Load> {
  await lockMigrations(session);
  await requireEmptyDatabase(session);
  await pinCopySettings(session);
  await applyMigrations(
    session,
    migrations.filter(({ folderMillis }) => folderMillis <= header.schema),
  );

  const tables = new Map((await readTables(session)).map((own) => [own.name, matchOf(own, header)]));
  // A migration may have put rows in, which the backup has too.
  await session.unsafe(`truncate ${[...tables.keys()].map(quote).join(", ")}`);
  // Without foreign keys the tables can come in any order, and adding one back checks it in one pass.
  const keys = await session<{ drop: string; add: string }[]>`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as drop,
           format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(key.oid)) as add
    from pg_constraint as key join pg_namespace as space on space.oid = connamespace
    where contype = 'f' and conparentid = 0 and nspname = current_schema() order by key.oid`;
  for (const key of keys) await session.unsafe(key.drop);

  return {
    foreign: header.tables.map(({ name }) => name).filter((name) => !tables.has(name)),
    async add(name, rows) {
      const table = tables.get(name);
      if (table)
        await pipeline(rows, await session.unsafe(`copy ${copyTarget(table)} from stdin`).writable());
    },
    async finish() {
      for (const key of keys) await session.unsafe(key.add);
      for (const { name, last } of header.sequences) {
        await session`
          select setval(format('%I.%I', schemaname, sequencename), ${last}::bigint) from pg_sequences
          where schemaname = current_schema() and sequencename = ${name}`;
      }
      await applyMigrations(session, migrations);
      for (const { name } of await readTables(session)) await session.unsafe(`analyze ${quote(name)}`);
    },
  };
}

/** The archive's form of a table: the same columns, in the order in which its rows have them. */
function matchOf({ name, columns }: Table, header: BackupHeader): Table {
  const kept = header.tables.find((table) => table.name === name);
  if (kept?.columns.length === columns.length && columns.every((column) => kept.columns.includes(column))) {
    return kept;
  }
  throw new MeleeError(
    "bad_input",
    `The backup's table "${name}" is missing, or has other columns than Melee's migrations gave it.`,
  );
}
