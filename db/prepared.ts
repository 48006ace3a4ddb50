import type { SQL } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import type { Queryable } from "./client.ts";

const dialect = new PgDialect({ casing: "snake_case" });

/** What the driver takes as it is. Money and JSON go as text. */
export type Values = Record<string, string | number | null>;

export type Statement<Given extends Values, Row> = (db: Queryable, values: Given) => Promise<Row[]>;

/**
 * For what runs at every step of every trial. The text is built once and each connection parses it once, which also
 * saves a round trip. Drizzle's own `prepare` takes no raw SQL, and cannot move from one transaction to the next.
 */
export function prepare<Given extends Values, Row = never>(
  name: string,
  statement: SQL,
): Statement<Given, Row> {
  const query = dialect.sqlToQuery(statement);
  return (db, values) =>
    db._.session
      .prepareQuery<{ execute: Row[]; all: unknown; values: unknown }>(query, undefined, name, false)
      .execute(values);
}

export function jsonText(value: object | null | undefined): string | null {
  return value ? JSON.stringify(value) : null;
}

/** Builds a query once for each pool. For a wide table, Drizzle takes longer to build one than Postgres to answer it. */
export function builtOnce<Query>(build: (db: Queryable) => Query): (db: Queryable) => Query {
  const built = new WeakMap<Queryable, Query>();
  return (db) => {
    const query = built.get(db) ?? build(db);
    built.set(db, query);
    return query;
  };
}
