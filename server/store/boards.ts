import { createHash } from "node:crypto";
import { and, desc, eq, gt, isNull, lt, not, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import { boards } from "#db/schema/board.ts";
import { sources } from "#db/schema/ordering.ts";
import { isUnfiltered } from "#lib/boards/selection.ts";
import type { Selection, Standings } from "#lib/contracts/standings.ts";
import { notify } from "./notices.ts";
import type { Source } from "./orderings.ts";
import { RowCopies, versionOf } from "./row-copies.ts";

/** A board has been stored. */
export const BOARDS_TOPIC = "boards";

/** Anyone can ask for a new filter, so of filtered boards only those read last are kept. */
export const MOST_BOARDS = 500;

/** Raise it when the fit or the stored shape changes, so that boards from an older Melee are made again. */
const FORMAT = 1;

export type FittedBoard = { standings: Standings; gapVariances: number[][]; basis: string };

export function keyOf(selection: Selection): string {
  return createHash("sha256")
    .update(JSON.stringify([FORMAT, selection]))
    .digest("base64url");
}

function isBoard(source: Source, selection: Selection): SQL | undefined {
  return and(eq(boards.sourceId, source.id), eq(boards.key, keyOf(selection)));
}

const standingsRead = new RowCopies<Standings>(32);
const fitsRead = new RowCopies<FittedBoard>(4);

/** A source and its board as last fitted, in the one query that most requests need. */
export async function readStandings(
  db: Database,
  selection: Selection,
): Promise<{ source: Source; standings: Standings | null } | undefined> {
  const key = keyOf(selection);
  const row = await standingsRead.read(db, key, (ifChanged) =>
    db
      .select({
        source: sources,
        version: versionOf(boards),
        value: ifChanged<Standings>(boards, boards.standings),
        idle: sql<boolean | null>`${boards.readAt} < now() - interval '1 minute'`,
      })
      .from(sources)
      .leftJoin(boards, and(eq(boards.sourceId, sources.id), eq(boards.key, key)))
      .where(eq(sources.name, selection.source)),
  );
  if (row?.idle) await db.update(boards).set({ readAt: sql`now()` }).where(isBoard(row.source, selection));
  return row && { source: row.source, standings: row.value };
}

export async function readFitted(
  db: Database,
  source: Source,
  selection: Selection,
): Promise<FittedBoard | undefined> {
  const fitted = sql`json_build_object('standings', standings, 'gapVariances', gap_variances, 'basis', basis)`;
  const row = await fitsRead.read(db, keyOf(selection), (ifChanged) =>
    db
      .select({ version: versionOf(boards), value: ifChanged<FittedBoard>(boards, fitted) })
      .from(boards)
      .where(isBoard(source, selection)),
  );
  return row?.value ?? undefined;
}

/** Any process may store a board at any time: a later one, or a refined one, is never overwritten. */
export async function storeBoard(
  db: Database,
  source: Source,
  selection: Selection,
  board: FittedBoard,
): Promise<void> {
  const { revision, intervals } = board.standings;
  const fit = { ...board, revision, refined: intervals === "bootstrap", leasedUntil: null };
  await db.transaction(async (tx) => {
    // An import may have been replaced while its board was being fitted.
    const [alive] = await tx
      .select({ id: sources.id })
      .from(sources)
      .where(eq(sources.id, source.id))
      .for("key share");
    if (!alive) return;
    const stored = await tx
      .insert(boards)
      .values({
        ...fit,
        sourceId: source.id,
        key: keyOf(selection),
        selection,
        unfiltered: isUnfiltered(selection),
      })
      .onConflictDoUpdate({
        target: [boards.sourceId, boards.key],
        set: fit,
        setWhere: sql`(${boards.revision}, ${boards.refined}) < (excluded.revision, excluded.refined)`,
      })
      .returning({ key: boards.key });
    if (stored.length > 0) await notify(tx, BOARDS_TOPIC);
  });
  await db.execute(sql`
    delete from ${boards} where (source_id, key) in (
      select source_id, key from ${boards} where not unfiltered
      order by read_at desc offset ${MOST_BOARDS} for update skip locked)`);
}

export type Lease = { source: Source; selection: Selection; release(): Promise<void> };

/**
 * Takes a board that waits for its bootstrap, so that no other worker does: an unfiltered one first, and
 * then the one read last. A filter that nobody has read for five minutes is not worth a bootstrap.
 */
export async function leaseUnrefined(db: Database, seconds: number): Promise<Lease | undefined> {
  return db.transaction(async (tx) => {
    const [row] = await tx
      .select({ source: sources, selection: boards.selection, key: boards.key })
      .from(boards)
      .innerJoin(sources, eq(sources.id, boards.sourceId))
      .where(
        and(
          not(boards.refined),
          or(isNull(boards.leasedUntil), lt(boards.leasedUntil, sql`now()`)),
          or(eq(boards.unfiltered, true), gt(boards.readAt, sql`now() - interval '5 minutes'`)),
        ),
      )
      .orderBy(desc(boards.unfiltered), desc(boards.readAt))
      .limit(1)
      .for("update", { of: boards, skipLocked: true });
    if (!row) return undefined;

    const isLeased = and(eq(boards.sourceId, row.source.id), eq(boards.key, row.key));
    if (row.key !== keyOf(row.selection)) {
      await tx.delete(boards).where(isLeased);
    } else {
      await tx
        .update(boards)
        .set({ leasedUntil: sql`now() + make_interval(secs => ${seconds})` })
        .where(isLeased);
    }
    return {
      ...row,
      release: async () => void (await db.update(boards).set({ leasedUntil: null }).where(isLeased)),
    };
  });
}
