import { and, arrayContains, eq, isNull, type SQL, sql } from "drizzle-orm";
import { battles } from "#db/schema/battle.ts";
import { trials } from "#db/schema/trial.ts";
import type { BattleFilters, FilterChoices } from "#lib/contracts/battle-query.ts";
import type { TrialRole } from "#lib/contracts/trial.ts";
import { type Context, requireReader } from "../context.ts";
import { categoriesOf } from "./terms.ts";
import { visibleTo } from "./visible.ts";

const MOST_WORDS = 12;
/** These put no spaces between words, so the index of words cannot find one inside a sentence. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

function holdsWords(text: string): SQL | undefined {
  // Only letters and digits go on, so nothing here can be read as an operator.
  const words = (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, MOST_WORDS);
  if (words.length === 0) return sql`strpos(${battles.task}, ${text}) > 0`;
  const prefixes = words.filter((word) => !UNSPACED.test(word)).map((word) => `${word}:*`);
  return and(
    prefixes.length > 0 ? sql`${battles.words} @@ to_tsquery('simple', ${prefixes.join(" & ")})` : undefined,
    ...words.filter((word) => UNSPACED.test(word)).map((word) => sql`strpos(${battles.task}, ${word}) > 0`),
  );
}

function hasPlayer(role: TrialRole, model: string): SQL {
  const plays = and(eq(trials.runId, battles.id), eq(trials.role, role), eq(trials.model, model));
  return sql`exists (select from ${trials} where ${plays})`;
}

/** The battles that the viewer may see in a list. Those of `melee judge-check` are in none. */
export function listable(context: Context): SQL | undefined {
  return and(visibleTo(context, battles), isNull(battles.checkCase));
}

export function matching({ q, model, judge, category, status }: BattleFilters): SQL | undefined {
  return and(
    q ? holdsWords(q) : undefined,
    model ? hasPlayer("contestant", model) : undefined,
    judge ? hasPlayer("planner", judge) : undefined,
    category ? arrayContains(battles.categories, [category]) : undefined,
    status ? eq(battles.status, status) : undefined,
  );
}

/**
 * Postgres takes a model and a judge to meet as often as chance would have it, and so goes back through the battles
 * until it has a page: through all of them, if they never met. This has it find the model's battles first.
 */
export function metIn(model: string, judge: string): SQL {
  return sql`${battles.id} = any(array(
    select run_id from trials entry
    where model = ${model} and role = 'contestant'
      and exists (select from trials where run_id = entry.run_id and model = ${judge} and role = 'planner')))`;
}

/** Those who have played in a battle that the viewer may see, whether or not they are still on offer. */
export async function listFilterChoices(context: Context): Promise<FilterChoices> {
  requireReader(context);
  const played = (role: TrialRole): SQL => sql`(
    select true from ${trials} where ${trials.model} = player.model and ${trials.role} = ${role}
      and (select true from ${battles} where ${and(eq(battles.id, trials.runId), listable(context))})
    limit 1)`;
  // It hops through the index from one name to the next. `distinct` would read every trial.
  const players = await context.db.execute<{
    model: string;
    competed: boolean | null;
    judged: boolean | null;
  }>(sql`
    with recursive player as (
      select min(model) as model from trials
      union all
      select (select min(model) from trials where model > player.model) from player where model is not null
    )
    select model, ${played("contestant")} as competed, ${played("planner")} as judged
    from player where model is not null`);
  return {
    models: players.filter(({ competed }) => competed).map(({ model }) => model),
    judges: players.filter(({ judged }) => judged).map(({ model }) => model),
    categories: categoriesOf(context.config),
  };
}
