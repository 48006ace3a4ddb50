import { index, pgTable, text, timestamp, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

// Every `key` here is a keyed hash, so no address or email is stored.

/** One caller's use of one limit. A row whose time has passed means the same as no row. */
export const rateLimits = pgTable("rate_limits", {
  key: text().primaryKey(),
  /** When every turn will have been given back. */
  fullAt: timestamp({ withTimezone: true }).notNull(),
});

/** Live streams that are open. Their server renews them, so those of a server that died expire. */
export const openStreams = pgTable(
  "open_streams",
  { id: uuid().primaryKey().defaultRandom(), key: text().notNull(), expiresAt: instant().notNull() },
  (table) => [index().on(table.key)],
);

/** The addresses from which each account has been opened. Strangers' guesses do not shut these out. */
export const knownClients = pgTable("known_clients", {
  key: text().primaryKey(),
  expiresAt: instant().notNull(),
});
