import { sql } from "drizzle-orm";
import {
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  unique,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { Mark } from "#lib/contracts/anchored-rubric.ts";
import type {
  Activity,
  DayState,
  Delivery,
  EconomyKind,
  EconomyStatus,
  LineKind,
  Note,
} from "#lib/contracts/economy.ts";
import type { Price, Usage } from "#lib/contracts/model.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import type { Player } from "#lib/judging/not-ranked.ts";
import { members } from "./account.ts";
import { instant, money, removalMarks } from "./columns.ts";
import { runs } from "./event.ts";

/** Words of a model's or a provider's. They are wrapped, since a bare string in `json` is parsed twice. */
export type Words = { text: string };

/** An economy's id is the id of its run. */
export const economies = pgTable(
  "economies",
  {
    id: uuid()
      .primaryKey()
      .references(() => runs.id, { onDelete: "cascade" }),
    kind: text().$type<EconomyKind>().notNull(),
    memberId: uuid().references(() => members.id, { onDelete: "set null" }),
    title: text().notNull(),
    status: text().$type<EconomyStatus>().notNull(),
    cause: text(),
    private: boolean().notNull(),
    /** `null` for an import. */
    judge: json().$type<Player>(),
    threshold: doublePrecision().notNull(),
    /** A command's own queue, or `null` for the shared one. */
    queue: text(),
    createdAt: instant().notNull().defaultNow(),
  },
  (table) => [index().on(table.status), index().on(table.createdAt)],
);

const economyId = () =>
  uuid()
    .notNull()
    .references(() => economies.id, { onDelete: "cascade" });

/** The task at position N is that of day N. */
export const economyTasks = pgTable(
  "economy_tasks",
  {
    economyId: economyId(),
    position: integer().notNull(),
    taskId: text().notNull(),
    title: text().notNull(),
    sector: text(),
    /** This and `value` are `null` until the judge has estimated what the task did not come with. */
    occupation: text(),
    value: money(),
    hours: doublePrecision(),
    hourlyWage: money(),
    estimatedBy: text(),
    /** Names what an estimate rests on, so that the same judge is never asked for it twice. */
    estimateKey: text(),
    prompt: text().notNull(),
    files: json().$type<StoredFile[]>().notNull(),
    rubric: text(),
    /** The occupation's standard, copied here before the task's first day. Empty if the judge wrote none. */
    standard: json().$type<Words>(),
    /** The latest trial in which the judge valued the task or wrote its standard, and why that failed. */
    trialId: uuid(),
    fault: json().$type<Words>(),
  },
  (table) => [primaryKey({ columns: [table.economyId, table.position] }), index().on(table.estimateKey)],
);

/** What the four criteria mean in an occupation. A judge writes it once, and it serves all its economies. */
export const occupationStandards = pgTable(
  "occupation_standards",
  { judge: text().notNull(), occupation: text().notNull(), standard: json().$type<Words>().notNull() },
  (table) => [primaryKey({ columns: [table.judge, table.occupation] })],
);

export const wallets = pgTable(
  "wallets",
  {
    id: uuid().primaryKey().defaultRandom(),
    economyId: economyId(),
    /** Its place in the line-up, from 1. */
    seat: integer().notNull(),
    model: text().notNull(),
    identity: text().notNull(),
    scripted: boolean().notNull(),
    opening: money().notNull(),
    /** Both change only with a new line, under this row's lock. */
    balance: money().notNull(),
    lastSeq: integer().notNull().default(0),
  },
  (table) => [unique().on(table.economyId, table.seat)],
);

const walletId = () =>
  uuid()
    .notNull()
    .references(() => wallets.id, { onDelete: "cascade" });

/** The ledger. A line is never changed: a refund is a new one, of the same kind, with a negative amount. */
export const walletLines = pgTable(
  "wallet_lines",
  {
    walletId: walletId(),
    seq: integer().notNull(),
    /** `null` for a cost that belongs to no day, such as a chat reply's. */
    day: integer(),
    kind: text().$type<LineKind>().notNull(),
    item: text().notNull(),
    amount: money().notNull(),
    balance: money().notNull(),
    estimated: boolean().notNull().default(false),
    usage: json().$type<Usage>(),
    price: json().$type<Price>(),
    /** The record that an imported line was read from. */
    imported: json().$type<Record<string, unknown>>(),
    at: instant().notNull().defaultNow(),
  },
  (table) => [
    primaryKey({ columns: [table.walletId, table.seq] }),
    uniqueIndex("a_day_pays_once")
      .on(table.walletId, table.day)
      .where(sql`kind = 'income' and imported is null`),
  ],
);

export const economyDays = pgTable(
  "economy_days",
  {
    walletId: walletId(),
    day: integer().notNull(),
    state: text().$type<DayState>().notNull(),
    /** The latest trials in which the day was played and judged. */
    trialId: uuid(),
    gradingId: uuid(),
    /** Gradings that ended with no grade since the economy was last resumed. */
    failedGradings: integer().notNull().default(0),
    /** Why it waits to be resumed. */
    fault: json().$type<Words>(),
    /** The rest is written once, in the transaction that ends the day's trial or its grading. */
    activity: text().$type<Activity>(),
    reasoning: json().$type<Words>(),
    note: json().$type<Note>(),
    delivery: json().$type<Delivery>(),
    seconds: doublePrecision(),
    marks: json().$type<Mark[]>(),
    quality: doublePrecision(),
    ...removalMarks(),
  },
  (table) => [
    primaryKey({ columns: [table.walletId, table.day] }),
    index().on(table.trialId),
    index().on(table.gradingId),
  ],
);
