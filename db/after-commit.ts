import type { PostgresJsDatabase } from "drizzle-orm/postgres-js";

// Registered, because Next's pages and routes share one database but not one copy of this module.
const WAITING = Symbol.for("melee.afterCommit");

type Waiting = { [WAITING]?: (() => void)[] };

/** Runs `effect` once the transaction has committed, and never if it is undone. In a savepoint it runs at once. */
export function afterCommit(tx: { rollback(): never }, effect: () => void): void {
  const waiting = (tx as Waiting)[WAITING];
  if (waiting) waiting.push(effect);
  else effect();
}

/** Makes a database's transactions honour `afterCommit`, which Drizzle has nothing like. */
export function withAfterCommit<Database extends PostgresJsDatabase>(db: Database): Database {
  const transaction = db.transaction.bind(db);
  db.transaction = async (work, config) => {
    const waiting: (() => void)[] = [];
    const result = await transaction((tx) => work(Object.assign(tx, { [WAITING]: waiting })), config);
    for (const effect of waiting) effect();
    return result;
  };
  return db;
}
