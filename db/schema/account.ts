import { index, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import type { LinkKind, Role } from "#lib/contracts/account.ts";
import { instant } from "./columns.ts";

export const members = pgTable("members", {
  id: uuid().primaryKey().defaultRandom(),
  /** In lower case. */
  email: text().notNull().unique(),
  name: text(),
  role: text().$type<Role>().notNull().default("member"),
  /** `null` for an account that signs in through a service, or that the operator made for a token. */
  passwordHash: text(),
  createdAt: instant().notNull().defaultNow(),
  /** When mail, a sign-in service or an admin's invitation showed that the address is theirs. */
  confirmedAt: instant(),
  suspendedAt: instant(),
  /** The admin's reason, which the member is told. */
  suspendedFor: text(),
});

/** A member's account at GitHub, Google or an OIDC provider. Its email can change hands, so it is never the key. */
export const identities = pgTable(
  "identities",
  {
    issuer: text().notNull(),
    subject: text().notNull(),
    memberId: uuid()
      .notNull()
      .references(() => members.id, { onDelete: "cascade" }),
    /** What the service called them when it was linked, so that they can tell which account it is. */
    label: text().notNull(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.issuer, table.subject] }),
    unique().on(table.memberId, table.issuer),
  ],
);

export const apiTokens = pgTable(
  "api_tokens",
  {
    id: uuid().primaryKey().defaultRandom(),
    memberId: uuid()
      .notNull()
      .references(() => members.id, { onDelete: "cascade" }),
    name: text().notNull(),
    /** SHA-256 of the token, which is shown once and never stored. */
    hash: text().notNull().unique(),
    createdAt: instant().notNull().defaultNow(),
    lastUsedAt: instant(),
  },
  (table) => [index().on(table.memberId)],
);

/** A browser's cookie only names a row here, so deleting the row signs that browser out. */
export const sessions = pgTable(
  "sessions",
  {
    id: uuid().primaryKey().defaultRandom(),
    memberId: uuid()
      .notNull()
      .references(() => members.id, { onDelete: "cascade" }),
    expiresAt: instant().notNull(),
  },
  (table) => [index().on(table.memberId)],
);

/** One-time links to `/welcome`. Using one deletes it. */
export const accountLinks = pgTable("account_links", {
  id: uuid().primaryKey().defaultRandom(),
  kind: text().$type<LinkKind>().notNull(),
  /** SHA-256 of the link's token. */
  hash: text().notNull().unique(),
  /** Whom it is for. The first admin's link names nobody. */
  email: text(),
  expiresAt: instant().notNull(),
});
