import { and, eq, gt, sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { orderings } from "#db/schema/ordering.ts";
import { Recent } from "#lib/boards/recent.ts";
import type { Ranking } from "#lib/contracts/board.ts";
import type { Result } from "#lib/contracts/result.ts";
import type { Source } from "./orderings.ts";

/** Every result of a source up to a revision, oldest first. */
export type Snapshot = {
  revision: number;
  results: readonly Result[];
  /** Two snapshots share this object only if the later one is the earlier with results added at its end. */
  edition: object;
};

/** Rows read between turns of the event loop. */
const PAGE = 2000;
const MOST_SOURCES = 4;

/** A source's results in memory. A refit then reads only the new rows, and a new filter none at all. */
class Copy {
  readonly #sourceId: number;
  #results = new Map<string | number, Result>();
  readonly #words = new Map<string, string>();
  readonly #loneModels = new Map<string, string[]>();
  #revision = 0;
  #lastJudgedAt = 0;
  #isInOrder = true;
  #edition = {};
  #snapshot: Snapshot = { revision: 0, results: [], edition: this.#edition };
  #reading: Promise<void> | undefined;

  constructor(sourceId: number) {
    this.#sourceId = sourceId;
  }

  async at(db: Database, revision: number): Promise<Snapshot> {
    // A read that is under way may have begun before that revision, and the one after it cannot have.
    for (let reads = 0; reads < 2 && this.#snapshot.revision < revision; reads++) {
      this.#reading ??= this.#catchUp(db).finally(() => {
        this.#reading = undefined;
      });
      await this.#reading;
    }
    return this.#snapshot;
  }

  async #catchUp(db: Database): Promise<void> {
    for (let more = true; more; ) {
      const page = await readPage(db, this.#sourceId, this.#revision);
      for (const result of page) {
        const key = result.battleId ?? result.revision;
        if (this.#results.has(key)) this.#edition = {};
        else this.#noteArrival(result);
        this.#results.set(key, this.#compact(result));
      }
      this.#revision = page.at(-1)?.revision ?? this.#revision;
      more = page.length === PAGE;
    }
    if (!this.#isInOrder) this.#putInOrder();
    this.#snapshot = {
      revision: this.#revision,
      results: [...this.#results.values()],
      edition: this.#edition,
    };
  }

  /** Rows come by revision, so one that was amended before this copy first read it comes after later verdicts. */
  #noteArrival({ judgedAt }: Result): void {
    if (judgedAt === null) return;
    if (judgedAt < this.#lastJudgedAt) this.#isInOrder = false;
    else this.#lastJudgedAt = judgedAt;
  }

  #putInOrder(): void {
    this.#results = new Map([...this.#results].sort(([, a], [, b]) => (a.judgedAt ?? 0) - (b.judgedAt ?? 0)));
    this.#isInOrder = true;
    this.#edition = {};
  }

  /** The same few names fill every row, and most of its memory unless the rows share them. */
  #compact(result: Result): Result {
    const word = <Word extends string>(text: Word): Word => kept(this.#words, text, text) as Word;
    const group = (models: string[]): string[] =>
      models.length === 1 ? kept(this.#loneModels, String(models[0]), models) : models.map(word);
    const ranking = (groups: Ranking): Ranking => groups.map(group);

    result.performance = ranking(result.performance);
    result.costEffectiveness &&= ranking(result.costEffectiveness);
    result.categories = result.categories.map(word);
    result.judge &&= word(result.judge);
    result.memberId &&= word(result.memberId);
    for (const entry of result.entries) entry.model = word(entry.model);
    if (result.judgement) result.judgement.models = result.judgement.models.map(word);
    return result;
  }
}

function kept<Value>(values: Map<string, Value>, key: string, value: Value): Value {
  const known = values.get(key);
  if (known === undefined) values.set(key, value);
  return known ?? value;
}

async function readPage(db: Database, sourceId: number, after: number): Promise<Result[]> {
  // One JSON value a row: parsing that is several times faster than mapping twelve columns.
  const rows = await db
    .select({
      result: sql<Result>`json_build_object(
        'revision', revision, 'battleId', battle_id, 'memberId', member_id, 'taskKey', task_key,
        'assigned', assigned, 'categories', categories, 'judge', judge,
        'notRankedBecause', not_ranked_because, 'offOwnBoardsBecause', off_own_boards_because,
        'performance', performance,
        'costEffectiveness', cost_effectiveness, 'entries', entries,
        'judgement', case when exclusion is null then judgement end,
        'judgedAt', (extract(epoch from judged_at) * 1000)::bigint)`,
    })
    .from(orderings)
    .where(and(eq(orderings.sourceId, sourceId), gt(orderings.revision, after)))
    .orderBy(orderings.revision)
    .limit(PAGE);
  return rows.map(({ result }) => result);
}

// `melee serve` loads this module three times: for pages, for routes and for its worker. One copy will do.
const shared = globalThis as { meleeSourceCopies?: Recent<Copy> };

/** Tells a source from any other that this process meets, in any database. */
export function sourceKey(databaseUrl: string, { id, createdAt }: Source): string {
  return `${databaseUrl} ${id} ${createdAt.getTime()}`;
}

/** A source's results, at its revision or a later one. */
export function readResults(arena: { db: Database; databaseUrl: string }, source: Source): Promise<Snapshot> {
  shared.meleeSourceCopies ??= new Recent(MOST_SOURCES);
  const copy = shared.meleeSourceCopies.obtain(
    sourceKey(arena.databaseUrl, source),
    () => new Copy(source.id),
  );
  return copy.at(arena.db, source.revision);
}
