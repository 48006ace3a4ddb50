import { and, inArray, lt, type SQL, sql } from "drizzle-orm";
import { getTableConfig, type PgTable } from "drizzle-orm/pg-core";
import type { Database, Transaction } from "#db/client.ts";
import { blobPuts } from "#db/schema/blob-put.ts";
import { looseBlobs } from "#db/schema/deletion.ts";
import { mapInBatches } from "#lib/batches.ts";
import type { KeptBlobs } from "./blobs.ts";

// Blobs are shared by hash and named inside JSON, where no foreign key can guard them. So nothing here knows
// which tables hold blobs: it asks Postgres what tables there are, and reads their rows as text.

/** Far longer than anything takes between storing a blob, or reading its name, and committing the row that names it. */
export const GRACE_SECONDS = 60 * 60;

const MOST_A_SWEEP = 50_000;

/** A name may have more hexadecimal digits beside it, as after a `\u00e9` in JSON. */
const hexRunsIn = (table: SQL): SQL =>
  sql`select (regexp_matches(t::text, '[0-9a-f]{64,}', 'g'))[1] as run from ${table} as t`;

/** Their rows are about blobs, and need none. */
const BOOKKEEPING = [looseBlobs, blobPuts].map((table) => getTableConfig(table).name);

/** Call it before deleting a row. It marks each blob that is named there, or in any row that will go with it. */
export async function loosenBlobsOf(tx: Transaction, table: PgTable, id: string): Promise<void> {
  await loosenWhere(tx, getTableConfig(table).name, sql`id = ${id}`, []);
}

/** Call it before these rows are deleted, or lose their files. Unlike `loosenBlobsOf`, it looks at no others. */
export async function loosenBlobsIn(tx: Transaction, table: PgTable, which: SQL | undefined): Promise<void> {
  await loosenNamedIn(tx, sql`(select * from ${table} where ${which})`);
}

async function loosenNamedIn(tx: Transaction, rows: SQL): Promise<void> {
  await loosen(tx, sql`select run from (${hexRunsIn(rows)}) as runs where length(run) = 64`);
}

async function loosenWhere(tx: Transaction, table: string, which: SQL, above: string[]): Promise<void> {
  const rows = sql`(select * from ${sql.identifier(table)} where ${which})`;
  await loosenNamedIn(tx, rows);

  const children = await tx.execute<{ child: string; own: string; parents: string }>(sql`
    select child.relname as child, own.attname as own, parents.attname as parents
    from pg_constraint
    join pg_class as child on child.oid = conrelid
    join pg_attribute as own on own.attrelid = conrelid and own.attnum = conkey[1]
    join pg_attribute as parents on parents.attrelid = confrelid and parents.attnum = confkey[1]
    where contype = 'f' and confdeltype = 'c' and confrelid = quote_ident(${table})::regclass`);
  for (const { child, own, parents } of children.filter((found) => !above.includes(found.child))) {
    const theirs = sql`${sql.identifier(own)} in (select ${sql.identifier(parents)} from ${rows} as parent)`;
    await loosenWhere(tx, child, theirs, [...above, table]);
  }
}

/** For blobs that no row names. */
export async function loosenBlobs(tx: Transaction, hashes: readonly string[]): Promise<void> {
  await loosen(tx, sql`select json_array_elements_text(${JSON.stringify(hashes)}::text::json)`);
}

/**
 * Has the sweep look at each blob that was stored before this time. It so finds those that no row came to name, as of a
 * refused submission or an interrupted attempt. Only this arena's own puts are in the log, so it can take no other's.
 */
export async function loosenPutsBefore(tx: Transaction, time: Date): Promise<void> {
  const isOld = lt(blobPuts.at, time);
  await loosen(tx, sql`select ${blobPuts.sha256} from ${blobPuts} where ${isOld}`);
  await tx.delete(blobPuts).where(isOld);
}

async function loosen(tx: Transaction, hashes: SQL): Promise<void> {
  // Two deletions that share blobs would otherwise lock these rows in different orders.
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('melee.loosen'))`);
  await tx.execute(sql`
    insert into ${looseBlobs} (sha256) select distinct hash from (${hashes}) as named (hash)
    on conflict (sha256) do update set loosened_at = now()`);
}

/**
 * Removes each blob that has been loose for the time of grace, that no row names, and that nobody has stored since.
 * When `signal` aborts or the store fails, the rest are left for the next sweep.
 */
export async function sweepBlobs(
  db: Database,
  blobs: KeptBlobs,
  graceSeconds = GRACE_SECONDS,
  signal?: AbortSignal,
): Promise<void> {
  const isDue = lt(looseBlobs.loosenedAt, sql`now() - make_interval(secs => ${graceSeconds})`);
  const untouchedSince = new Date(Date.now() - graceSeconds * 1000);

  // A failure is held back until the discards under way have ended, so that none of them outlives the lock.
  const failures: unknown[] = [];
  async function discard(sha256: string): Promise<boolean> {
    if (signal?.aborted || failures.length > 0) return false;
    return blobs.discard(sha256, untouchedSince).catch((error: unknown) => {
      failures.push(error);
      return false;
    });
  }

  // One snapshot for all tables, so that a name which moves between two of them is seen in one.
  const settled = await db.transaction(
    async (tx) => {
      const [lock] = await tx.execute<{ taken: boolean }>(
        sql`select pg_try_advisory_xact_lock(hashtext('melee.sweep')) as taken`,
      );
      const rows = lock?.taken ? await tx.select().from(looseBlobs).where(isDue).limit(MOST_A_SWEEP) : [];
      const due = rows.map(({ sha256 }) => sha256);
      const needed = await namedAnywhere(tx, due);
      const isDone = await mapInBatches(due, async (sha256) => needed.has(sha256) || discard(sha256));
      return due.filter((_, index) => isDone[index]);
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
  if (settled.length > 0) await db.delete(looseBlobs).where(and(inArray(looseBlobs.sha256, settled), isDue));
  if (failures.length > 0) throw failures[0];
}

async function namedAnywhere(tx: Transaction, hashes: readonly string[]): Promise<Set<string>> {
  const named = new Set<string>();
  if (hashes.length === 0) return named;
  const tables = await tx.execute<{ name: string }>(
    sql`select tablename as name from pg_tables where schemaname = current_schema()`,
  );

  for (const { name } of tables.filter((table) => !BOOKKEEPING.includes(table.name))) {
    const found = await tx.execute<{ hash: string }>(sql`
      with runs as (${hexRunsIn(sql`${sql.identifier(name)}`)})
      select hash from json_array_elements_text(${JSON.stringify(hashes)}::text::json) as hash
      where hash in (select left(run, 64) from runs union select right(run, 64) from runs)`);
    for (const { hash } of found) named.add(hash);
  }
  return named;
}
