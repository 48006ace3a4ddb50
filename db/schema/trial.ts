import { sql } from "drizzle-orm";
import { boolean, doublePrecision, index, integer, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { OffClock } from "#lib/contracts/check.ts";
import type { ModelSettings, Usage } from "#lib/contracts/model.ts";
import type { Outcome, SkippedFile, StoredFile, TrialRole } from "#lib/contracts/trial.ts";
import { instant, money } from "./columns.ts";
import { runs } from "./event.ts";

/** What a model made. It is `json` because `text` and `jsonb` refuse some of what models write. */
export type Work = OffClock & {
  answer: string;
  detail: string | null;
  artifacts: StoredFile[];
  skipped: SkippedFile[];
};

export const trials = pgTable(
  "trials",
  {
    id: uuid().primaryKey().defaultRandom(),
    runId: uuid()
      .notNull()
      .references(() => runs.id, { onDelete: "cascade" }),
    role: text().$type<TrialRole>().notNull(),
    /** A contestant's anonymous label, and its place in the line-up as submitted. */
    label: text(),
    position: integer(),
    model: text().notNull(),
    identity: text().notNull(),
    scripted: boolean().notNull(),
    settings: json().$type<ModelSettings>(),
    status: text().$type<"waiting" | "running" | "ended">().notNull().default("waiting"),
    /** The lease. Each claim raises it, and each write checks it, so a superseded attempt writes nothing. */
    attempt: integer().notNull().default(0),
    /** Attempts that ended in a provider's or a sandbox's error, and attempts that never ended at all. */
    faults: integer().notNull().default(0),
    interruptions: integer().notNull().default(0),
    outcome: text().$type<Outcome>(),
    work: json().$type<Work>(),
    usage: json().$type<Usage>(),
    cost: money(),
    seconds: doublePrecision(),
    steps: integer(),
    createdAt: instant().notNull().defaultNow(),
    endedAt: instant(),
  },
  (table) => [
    index().on(table.runId),
    index().on(table.model, table.role, table.endedAt),
    // A search for a model's or a judge's battles reads only this.
    index().on(table.model, table.role, table.runId),
    index("trials_open_index").on(table.status).where(sql`${table.status} <> 'ended'`),
  ],
);
