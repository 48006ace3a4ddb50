import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { withAfterCommit } from "./after-commit.ts";

export type Database = PostgresJsDatabase & { $client: postgres.Sql };
export type Transaction = Parameters<Parameters<Database["transaction"]>[0]>[0];
/** For a query that can run on its own or as part of a transaction. */
export type Queryable = Database | Transaction;
/** The driver's own connection, for what Drizzle cannot do, such as `COPY`. */
export type Session = postgres.ISql;

const POOL_SIZE = 10;
const CONNECT_SECONDS = 10;

/** In seconds. The driver's own grows to 20, and a worker that is silent for 10 loses its trials. */
const backoff = (retries: number): number => Math.min(0.05 * 2 ** retries, 0.5);

/** A `host` parameter names the folder of a Unix socket, as it does for libpq. */
export function connectDatabase(url: string, poolSize = POOL_SIZE): Database {
  const client = postgres(url, {
    max: poolSize,
    connect_timeout: CONNECT_SECONDS,
    backoff,
    onnotice: () => {},
  });
  return withAfterCommit(drizzle(client, { casing: "snake_case" }));
}

/** The connection that a transaction runs on. */
export function sessionOf(tx: Transaction): Session {
  return (tx._.session as unknown as { client: Session }).client;
}
