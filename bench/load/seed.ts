import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { shuffle } from "simple-statistics";
import type { Database } from "#db/client.ts";
import { members } from "#db/schema/account.ts";
import type { BattleResult } from "#lib/contracts/result.ts";
import { Random } from "#lib/ranking/random.ts";
import { fillArena, madeUpBattles } from "../boards/arena.ts";
import { JUDGE, modelName } from "./players.ts";

const MEMBERS = 1000;
export const JUDGES = [JUDGE, "lab/bolt-judge", "lab/crux-judge", "lab/dyne-judge", "lab/echo-judge"];

/** No judge sits on a battle of this model's, so a search for the two together must look at everything. */
export const NEVER_MET = { model: modelName(1), judge: "lab/echo-judge" };

/** Members, and a result for each battle, with all that the boards and the judges' report read. */
export async function storeResults(db: Database, battles: number, models: number): Promise<void> {
  const random = new Random(0);
  const lot = (): number => random.uniform();
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(lot() * items.length)] as Item;
  const people = Array.from({ length: MEMBERS }, (_, index) => ({
    id: randomUUID(),
    email: `m${index}@example.com`,
  }));
  await db.insert(members).values(people);

  const next = madeUpBattles(
    Array.from({ length: models }, (_, index) => modelName(index)),
    lot,
  );
  await fillArena(db, battles, (): BattleResult => {
    const result = next();
    const order = result.performance.flat();
    const shown = shuffle(order, lot);
    const isPrivate = lot() < 0.05;
    const judgement = {
      scripted: false,
      costUsd: 0.02 + 0.05 * lot(),
      models: shown,
      lengths: shown.map(() => Math.ceil(2000 * lot())),
      places: shown.map((model) => order.indexOf(model)),
    };
    return {
      ...result,
      memberId: pick(people).id,
      judge: pick(JUDGES.filter((judge) => judge !== NEVER_MET.judge || !order.includes(NEVER_MET.model))),
      notRankedBecause: isPrivate ? "private" : result.notRankedBecause,
      judgement: isPrivate ? null : judgement,
    };
  });
}

/**
 * A battle for each result, with its trials, its first and last events, and a vote on one in twenty. Tasks are 40
 * words from 5,000, a few common and most rare. Rubrics, verdicts and work are copied from a battle that really ran.
 */
export async function storeBattles(db: Database, realId: string): Promise<void> {
  const made = sql`(select * from orderings where battle_id <> ${realId} order by revision) as made`;
  const statements = [
    sql`insert into runs (id, last_seq) select battle_id, 2 from ${made}`,
    sql`insert into battles (
        id, member_id, status, task, task_key, private, assigned, categories, performance, cost_effectiveness,
        not_ranked_because, created_at, ended_at, files, limits, tight_limits, estimate, sandbox, plan, planned_by, verdict)
      select made.battle_id, made.member_id, 'judged',
        (select 'Write ' || string_agg('w' || floor(5000 * random() ^ 3), ' ')
          from generate_series(made.revision, made.revision + 38)),
        made.task_key, made.not_ranked_because is not distinct from 'private', made.assigned, made.categories,
        made.performance, made.cost_effectiveness, made.not_ranked_because, judged_at - interval '5 minutes', judged_at,
        files, limits, tight_limits, estimate, sandbox, plan, planned_by, verdict
      from ${made}, battles where battles.id = ${realId} order by made.revision`,
    sql`with played as materialized (select distinct on (role) * from trials where run_id = ${realId})
      insert into trials (
        run_id, role, label, position, model, identity, scripted, status, attempt, created_at, ended_at,
        settings, outcome, work, usage, cost, seconds, steps)
      select battle_id, role, chr(65 + player.position), player.position, player.model, player.model, false, 'ended', 1,
        judged_at - case role when 'judge' then interval '1 minute' else interval '5 minutes' end, judged_at,
        settings, outcome, work, usage, cost, seconds, steps
      from ${made} cross join lateral (
        select 'contestant' as role, entry ->> 'model' as model, place::int - 1 as position
          from json_array_elements(entries) with ordinality as listed (entry, place)
        union all values ('planner', judge, null::int), ('judge', judge, null::int)
      ) as player join played using (role)`,
    sql`insert into events (run_id, seq, version, at, body)
      select battle_id, least(seq, 2), version, judged_at, body from ${made}, (
        select * from events where run_id = ${realId} and body ->> 'type' in ('battle.queued', 'battle.ended')) as ends`,
    sql`insert into votes (battle_id, member_id, ranking)
      select battle_id, member_id, performance from ${made} where revision % 20 = 0 and judgement is not null`,
  ];
  // Checking each row's references would take most of the time. Without that, the tables can also fill at once.
  await Promise.all(
    statements.map((statement) =>
      db.transaction(async (tx) => {
        await tx.execute(sql`set local session_replication_role = replica`);
        await tx.execute(statement);
      }),
    ),
  );
  // Otherwise Postgres would do these by itself, while pages are being timed.
  await db.execute(sql`vacuum analyze`);
  await db.execute(sql`checkpoint`);
}
