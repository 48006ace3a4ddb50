import { type Column, type SQL, sql, type Table } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { Recent } from "#lib/boards/recent.ts";

/** Postgres gives each new version of a row the id of the transaction that wrote it. */
export const versionOf = (table: Table): SQL<string | null> => sql`${table}.xmin::text`;

type Copy<Value> = { version: string | null; value: Value | null };

/** What was last read of some large rows. Every read still asks Postgres, which sends a value only if its row has changed. */
export class RowCopies<Value> {
  readonly #most: number;
  readonly #copies = new WeakMap<Database, Recent<{ held: Copy<Value> }>>();

  constructor(most: number) {
    this.#most = most;
  }

  /** `query` selects the row's version, and its value through `ifChanged`. */
  async read<Row extends Copy<Value>>(
    db: Database,
    key: string,
    query: (
      ifChanged: <Selected>(table: Table, value: SQL | Column) => SQL<Selected | null>,
    ) => PromiseLike<Row[]>,
  ): Promise<Row | undefined> {
    const copies = this.#copies.get(db) ?? new Recent(this.#most);
    this.#copies.set(db, copies);
    const place = copies.obtain(key, () => ({ held: { version: null, value: null } }));
    const { held } = place;

    const [row] = await query(
      (table, value) => sql`case when ${versionOf(table)} is distinct from ${held.version} then ${value} end`,
    );
    if (row?.version === held.version) return { ...row, value: held.value };
    if (row) place.held = row;
    return row;
  }
}
