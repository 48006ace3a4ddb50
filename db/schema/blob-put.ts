import { index, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

/** The blobs that this arena has stored in the last day or two. A row here is no reason to keep one. */
export const blobPuts = pgTable(
  "blob_puts",
  { sha256: text().notNull(), at: instant().notNull().defaultNow() },
  (table) => [index().on(table.sha256)],
);
