import {
  bigint,
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { Grade, Scores, ScoreWeights } from "#lib/contracts/grade.ts";
import type {
  Scenario,
  ScenarioHeading,
  ScenarioProblem,
  ScenarioSelection,
  SuiteFormat,
} from "#lib/contracts/scenario.ts";
import type { RunResult, RunStatus, TrialState } from "#lib/contracts/suite-run.ts";
import type { Player } from "#lib/judging/not-ranked.ts";
import { members } from "./account.ts";
import { instant, money, removalMarks } from "./columns.ts";
import { runs } from "./event.ts";

/** One contestant on one suite. Every trial's start and end takes this row's lock, so it is kept small. */
export const suiteRuns = pgTable(
  "suite_runs",
  {
    id: uuid().primaryKey().defaultRandom(),
    number: bigint({ mode: "number" }).generatedAlwaysAsIdentity().unique(),
    memberId: uuid().references(() => members.id, { onDelete: "set null" }),
    /** The board that it goes on, and where it was read from. */
    suite: text().notNull(),
    folder: text().notNull(),
    format: text().$type<SuiteFormat>().notNull(),
    profile: text().notNull(),
    selection: json().$type<ScenarioSelection>().notNull(),
    problems: json().$type<ScenarioProblem[]>().notNull(),
    holdout: boolean().notNull(),
    model: text().notNull(),
    identity: text().notNull(),
    scripted: boolean().notNull(),
    judge: json().$type<Player>(),
    weights: json().$type<ScoreWeights>(),
    trials: integer().notNull(),
    timeoutMultiplier: doublePrecision().notNull(),
    budget: money(),
    /** Trials at once: as asked for, and as lowered while a provider pushes back. */
    parallel: integer().notNull(),
    allowed: integer().notNull(),
    failuresInARow: integer().notNull().default(0),
    /** As for a battle. */
    queue: text(),
    status: text().$type<RunStatus>().notNull().default("running"),
    /** Once a running one has a cause, it starts no more trials. */
    cause: text(),
    /** Stored as it ends, so that a board reads one row for each run. */
    result: json().$type<RunResult>(),
    createdAt: instant().notNull().defaultNow(),
    endedAt: instant(),
  },
  (table) => [index().on(table.suite, table.number)],
);

/** Each scenario of a run's profile as it stood, so that the run never needs its folder. */
export const suiteScenarios = pgTable(
  "suite_scenarios",
  {
    suiteRunId: uuid()
      .notNull()
      .references(() => suiteRuns.id, { onDelete: "cascade" }),
    id: text().notNull(),
    position: integer().notNull(),
    version: text().notNull(),
    heading: json().$type<ScenarioHeading>().notNull(),
    hasRubric: boolean().notNull(),
    scenario: json().$type<Scenario>().notNull(),
    /** Why it has no trials. */
    skipped: text(),
  },
  (table) => [primaryKey({ columns: [table.suiteRunId, table.id] })],
);

/** One go at one scenario. Each is a `runs` row of its own, so no two share the lock on an event log. */
export const suiteTrials = pgTable(
  "suite_trials",
  {
    id: uuid()
      .primaryKey()
      .references(() => runs.id, { onDelete: "cascade" }),
    suiteRunId: uuid()
      .notNull()
      .references(() => suiteRuns.id, { onDelete: "cascade" }),
    scenarioId: text().notNull(),
    number: integer().notNull(),
    /** Its scenario's. */
    position: integer().notNull(),
    state: text().$type<TrialState>().notNull().default("waiting"),
    /** The contestant's latest row in `trials`. One that has ended never runs again, so a rerun adds another. */
    agentId: uuid(),
    detail: json().$type<string>(),
    grade: json().$type<Grade>(),
    /** The grade's figures alone, for reading many trials at once. */
    scores: json().$type<Scores>(),
    ...removalMarks(),
  },
  (table) => [
    uniqueIndex().on(table.suiteRunId, table.scenarioId, table.number),
    index().on(table.suiteRunId, table.state, table.number, table.position),
  ],
);
