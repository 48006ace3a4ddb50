import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, json, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import type { ReportReason } from "#lib/contracts/battle-report.ts";
import { members } from "./account.ts";
import { battles } from "./battle.ts";
import { instant } from "./columns.ts";

/** Servers that offer open sign-up at a public address, or last did. With any row, the arena is open to the public. */
export const openServers = pgTable("open_servers", {
  id: uuid().primaryKey(),
  /** Renewed while it runs. After this, another server may remove the row. */
  heldUntil: instant().notNull(),
});

/** A battle that was submitted under the quota. The row outlives it and its member, so deleting wins nothing back. */
export const quotaUses = pgTable(
  "quota_uses",
  {
    /** The battle's. These commit in order, under the spending lock. */
    number: bigint({ mode: "number" }).primaryKey(),
    battleId: uuid().notNull().unique(),
    /** A keyed hash of its member's email. */
    holder: text().notNull(),
    /** In identities. */
    models: text().array().notNull(),
    past: boolean().notNull(),
  },
  (table) => [
    index().on(table.holder),
    index("quota_uses_past_index").on(table.number).where(sql`${table.past}`),
  ],
);

/** One row: the quota as it was last settled. It can be rebuilt from the uses and the orderings. */
export const quotaSettlement = pgTable("quota_settlement", {
  only: boolean().primaryKey().default(true),
  /** It took in the arena's orderings up to this revision, and the uses up to this number. */
  revision: integer().notNull(),
  lastUse: bigint({ mode: "number" }).notNull(),
  /** Each model, and how many of its battles count. */
  counted: json().$type<[string, number][]>().notNull(),
});

export const battleReports = pgTable(
  "battle_reports",
  {
    id: integer().primaryKey().generatedAlwaysAsIdentity(),
    battleId: uuid()
      .notNull()
      .references(() => battles.id, { onDelete: "cascade" }),
    memberId: uuid()
      .notNull()
      .references(() => members.id, { onDelete: "cascade" }),
    reason: text().$type<ReportReason>().notNull(),
    note: text().notNull(),
    createdAt: instant().notNull().defaultNow(),
    /** When an admin dismissed it, or hid or excluded its battle. */
    closedAt: instant(),
  },
  (table) => [
    unique("battle_reports_one_a_member").on(table.battleId, table.memberId),
    index().on(table.memberId),
    index("battle_reports_open_index").on(table.battleId).where(sql`${table.closedAt} is null`),
  ],
);
