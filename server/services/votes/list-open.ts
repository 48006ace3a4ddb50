import { and, arrayContains, desc, eq, inArray, isNull, notExists } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import { trials } from "#db/schema/trial.ts";
import { reveals, votes } from "#db/schema/vote.ts";
import { DEMO_SOURCE } from "#lib/contracts/result.ts";
import type { OpenBallot, VotesQuery } from "#lib/contracts/vote.ts";
import { titleOf } from "#lib/display/text.ts";
import { visibleTo } from "../battles/visible.ts";
import type { Context } from "../context.ts";
import { maskFor } from "../trials/bench.ts";
import { isCounted } from "../trials/counted.ts";
import { requireVoter } from "./deal.ts";

const MOST_LISTED = 8;
/** They are chosen from this many of the newest, so that the query's cost does not grow with the arena. */
const LOOKED_AT = 200;

/** Battles whose votes count, and that the member has neither opened nor voted on. The least voted come first. */
export async function listOpenBallots(context: Context, query: VotesQuery): Promise<OpenBallot[]> {
  const memberId = requireVoter(context);
  const { db } = context;
  const demo = query.source === DEMO_SOURCE;
  const untouched = [votes, reveals].map((table) =>
    notExists(
      db
        .select()
        .from(table)
        .where(and(eq(table.battleId, battles.id), eq(table.memberId, memberId))),
    ),
  );
  const newest = await db
    .select({ id: battles.id, votes: db.$count(votes, eq(votes.battleId, battles.id)) })
    .from(battles)
    .where(
      and(
        visibleTo(context, battles),
        eq(battles.status, "judged"),
        eq(battles.demo, demo),
        isNull(battles.filesRemovedAt),
        demo ? eq(battles.notRankedBecause, "scripted") : isNull(battles.notRankedBecause),
        query.category ? arrayContains(battles.categories, [query.category.toLowerCase()]) : undefined,
        ...untouched,
      ),
    )
    .orderBy(desc(battles.number))
    .limit(LOOKED_AT);

  const ids = newest
    .sort((a, b) => a.votes - b.votes)
    .slice(0, MOST_LISTED)
    .map(({ id }) => id);
  const { runId, role, model, identity, outcome } = trials;
  const [chosen, players] = await Promise.all([
    db
      .select({ id: battles.id, task: battles.task, categories: battles.categories })
      .from(battles)
      .where(inArray(battles.id, ids)),
    db.select({ runId, role, model, identity, outcome }).from(trials).where(inArray(runId, ids)),
  ]);
  return chosen
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map(({ id, task, categories }) => {
      const own = players.filter((player) => player.runId === id);
      const title = titleOf(maskFor({ task }, own)(task));
      return { id, title, categories, entries: own.filter(isCounted).length, demo };
    });
}
