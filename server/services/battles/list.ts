import { and, asc, desc, eq, getTableColumns, gt, inArray, lt, type SQL, sql } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import { trials } from "#db/schema/trial.ts";
import type { BattleSummary } from "#lib/contracts/battle.ts";
import type { BattleQuery } from "#lib/contracts/battle-query.ts";
import { titleOf } from "#lib/display/text.ts";
import { addMoney, type Money, toUsd } from "#lib/pricing/money.ts";
import { type Context, requireMember, requireReader } from "../context.ts";
import { listable, matching, metIn } from "./search.ts";

const PAGE = 30;
const TITLE_CHARACTERS = 240;
/** A model and a judge that meet often fill a page from this many battles. */
const LATELY = 500;

/** Newest first. */
export async function listBattles(
  context: Context,
  { cursor, demo, mine, ...filters }: BattleQuery = {},
): Promise<{ battles: BattleSummary[]; nextCursor: number | null }> {
  requireReader(context);
  const { id, number, status, categories, performance, notRankedBecause, createdAt } =
    getTableColumns(battles);
  const newest = (...conditions: (SQL | undefined)[]) =>
    context.db
      .select({
        ...{ id, number, status, categories, performance, notRankedBecause, createdAt },
        private: battles.private,
        demo: battles.demo,
        title: sql<string>`left(${battles.task}, ${TITLE_CHARACTERS})`,
      })
      .from(battles)
      .where(
        and(
          listable(context),
          cursor ? lt(number, cursor) : undefined,
          demo === undefined ? undefined : eq(battles.demo, demo),
          mine ? sql`${battles.memberId} = ${requireMember(context).id}` : undefined,
          ...conditions,
        ),
      )
      .orderBy(desc(number))
      .limit(PAGE + 1);

  const { model, judge, ...others } = filters;
  const lately = gt(
    number,
    cursor ? cursor - LATELY : sql`(select max(number) from battles) - ${LATELY}::int`,
  );
  let rows = await newest(matching(filters), model && judge ? lately : undefined);
  if (model && judge && rows.length <= PAGE) rows = await newest(matching(others), metIn(model, judge));

  const page = rows.slice(0, PAGE);
  const { runId, role, identity, scripted, cost, steps } = getTableColumns(trials);
  const ids = page.map((battle) => battle.id);
  const players = await context.db
    .select({ runId, role, model: trials.model, identity, scripted, cost, steps })
    .from(trials)
    .where(inArray(runId, ids))
    .orderBy(asc(trials.position), asc(trials.createdAt));
  const playersOf = Map.groupBy(players, (player) => player.runId);

  const summaries = page.map(({ number: _, ...battle }): BattleSummary => {
    const own = playersOf.get(battle.id) ?? [];
    const contestants = own.filter((player) => player.role === "contestant");
    const started = own.filter((player) => player.steps !== null);
    return {
      ...battle,
      title: titleOf(battle.title),
      createdAt: battle.createdAt.toISOString(),
      judge: own.at(-1)?.model ?? "",
      models: contestants.map((player) => player.model),
      identities: contestants.map((player) => player.identity),
      scripted: own.some((player) => player.scripted),
      costUsd: toUsd(started.reduce<Money | null>((sum, player) => addMoney(sum, player.cost), 0n)),
    };
  });
  return { battles: summaries, nextCursor: rows.length > PAGE ? (page.at(-1)?.number ?? null) : null };
}
