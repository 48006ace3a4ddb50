import { bigint, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

/** The servers and workers that are running, with what each must have in common with the others. */
export const processes = pgTable("processes", {
  id: uuid().primaryKey(),
  /** Such as `worker 4182 on node-2`. */
  name: text().notNull(),
  /** By name. The secret and the settings are here as hashes alone. */
  traits: json().$type<Record<string, string>>().notNull(),
  /** A blob that it stored. A process that cannot read it has another file store. */
  fileMark: text(),
  seenAt: instant().notNull().defaultNow(),
});

/** The line for a provider that has a limit of calls at once. The first tickets are the calls in flight. */
export const callTickets = pgTable(
  "call_tickets",
  {
    id: uuid().primaryKey(),
    provider: text().notNull(),
    place: bigint({ mode: "number" }).generatedAlwaysAsIdentity(),
    seenAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.provider, table.place)],
);
