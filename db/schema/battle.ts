import { sql } from "drizzle-orm";
import { bigint, boolean, customType, index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { BattleStatus, NotRankedReason } from "#lib/contracts/battle.ts";
import type { Ranking } from "#lib/contracts/board.ts";
import type { Check } from "#lib/contracts/check.ts";
import type { ModerationState } from "#lib/contracts/moderation.ts";
import type { SecondLook } from "#lib/contracts/second-look.ts";
import type { SandboxKind, StoredFile, TrialLimits } from "#lib/contracts/trial.ts";
import type { Plan, Rubric, Verdict } from "#lib/contracts/verdict.ts";
import type { Repository, Skill } from "#lib/contracts/workspace.ts";
import { members } from "./account.ts";
import { instant, money, removalMarks } from "./columns.ts";
import { runs } from "./event.ts";
import { series } from "./series.ts";

const tsvector = customType<{ data: string }>({ dataType: () => "tsvector" });

export const battles = pgTable(
  "battles",
  {
    id: uuid()
      .primaryKey()
      .references(() => runs.id, { onDelete: "cascade" }),
    /** Order of submission. */
    number: bigint({ mode: "number" }).generatedAlwaysAsIdentity().unique(),
    /** `null` for the demo's battles and those of the command line. */
    memberId: uuid().references(() => members.id, { onDelete: "set null" }),
    status: text().$type<BattleStatus>().notNull().default("queued"),
    cause: text(),
    task: text().notNull(),
    files: json().$type<StoredFile[]>().notNull(),
    /** For search. Punctuation parts words, or Postgres would keep `src/app.ts` as one. */
    words: tsvector().generatedAlwaysAs(
      sql`strip(to_tsvector('simple', regexp_replace(left(task, 10000), '[[:punct:]]', ' ', 'g')))`,
    ),
    repository: json().$type<Repository>(),
    setUp: text(),
    skills: json().$type<Skill[]>().notNull().default([]),
    checks: json().$type<Check[]>().notNull().default([]),
    ownRubric: json().$type<Rubric>(),
    /** For the judge, the owner and admins. It is in no event. */
    reference: text(),
    rematchOf: uuid(),
    /** A hash of the task and its files: equal for battles on the same task. */
    taskKey: text().notNull(),
    seriesId: uuid().references(() => series.id, { onDelete: "set null" }),
    private: boolean().notNull(),
    demo: boolean().notNull().default(false),
    /** Melee chose the line-up, not the member. */
    assigned: boolean().notNull().default(false),
    limits: json().$type<TrialLimits>().notNull(),
    /** Below the operator's defaults as they stood at submission. */
    tightLimits: boolean().notNull(),
    estimate: money().notNull(),
    /** The queue of the command that is working this battle itself, or `null` for the shared one. */
    queue: text(),
    sandbox: json().$type<{ kind: SandboxKind; image: string }>(),
    plan: json().$type<Plan>(),
    plannedBy: text().$type<"judge" | "orchestrator">(),
    categories: text().array().notNull().default([]),
    verdict: json().$type<Verdict>(),
    secondLook: json().$type<SecondLook>(),
    /** Both in model ids. */
    performance: json().$type<Ranking>(),
    costEffectiveness: json().$type<Ranking>(),
    notRankedBecause: text().$type<NotRankedReason>(),
    /** What an admin has done to it, and why. */
    moderation: text().$type<ModerationState>(),
    moderationReason: text(),
    /** The case that it plays for `melee judge-check`. Such a battle is on no list and no board. */
    checkCase: text(),
    createdAt: instant().notNull().defaultNow(),
    endedAt: instant(),
    ...removalMarks(),
    /** It had attached files, which went with its others. A rematch cannot keep them. */
    attachmentsRemoved: boolean().notNull().default(false),
  },
  (table) => [
    index().on(table.memberId, table.number),
    index().on(table.taskKey),
    index().using("gin", table.words),
    index().on(table.seriesId),
    // Few battles are of these kinds, so a list of them would otherwise pass over all the others.
    index("battles_unjudged_index").on(table.status, table.number).where(sql`${table.status} <> 'judged'`),
    index("battles_demo_index").on(table.number).where(sql`${table.demo}`),
    index("battles_open_index").on(table.number).where(sql`${table.endedAt} is null`),
  ],
);
