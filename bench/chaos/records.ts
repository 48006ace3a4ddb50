import { sql } from "drizzle-orm";
import type { Database } from "#db/client.ts";
import type { Charge, Evidence, Sighting } from "./evidence.ts";

const BATTLE = sql`substring(battles.task from '[0-9]+')::int as battle`;
const PART = sql`case trials.role when 'contestant' then trials.model else trials.role end as part`;

/** Every trial that has ended, with its answer or its verdict. */
export async function readResults(db: Database): Promise<Sighting[]> {
  return db.execute<Sighting>(sql`
    select ${BATTLE}, ${PART}, (extract(epoch from trials.ended_at) * 1000)::float8 as "endedAt",
      concat_ws(' ', trials.attempt, trials.outcome, trials.work ->> 'answer',
        case trials.role when 'judge' then battles.verdict ->> 'reasoning' end) as result
    from trials join battles on battles.id = trials.run_id
    where trials.status = 'ended'`);
}

export async function countOpen(db: Database): Promise<{ battles: number; charges: number }> {
  const [open] = await db.execute<{ battles: number; charges: number }>(sql`
    select (select count(*) from battles where ended_at is null)::int as battles,
      (select count(*) from charges where status = 'reserved')::int as charges`);
  if (!open) throw new Error("The database gave no counts.");
  return open;
}

/** What the arena has stored when the run is over. */
export async function readRecords(
  db: Database,
): Promise<Pick<Evidence, "battles" | "charges" | "dayMicroUsd">> {
  const battles = await db.execute<Evidence["battles"][number]>(sql`
    select ${BATTLE}, status,
      (select count(*) from events where run_id = battles.id and body ->> 'type' = 'battle.ended')::int as endings,
      (select count(*) from orderings where battle_id = battles.id)::int as orderings
    from battles`);
  const charges = await db.execute<Charge>(sql`
    select ${BATTLE}, ${PART}, (extract(epoch from charges.created_at) * 1000)::float8 as at, charges.status,
      (charges.usage ->> 'input')::int as input, (charges.cost * 1e6)::float8 as "microUsd",
      (charges.counted * 1e6)::float8 as "countedMicroUsd"
    from charges join trials on trials.id = charges.trial_id join battles on battles.id = trials.run_id`);
  const [day] = await db.execute<{ total: number }>(
    sql`select (coalesce(sum(counted), 0) * 1e6)::float8 as total from daily_spend`,
  );
  return { battles, charges, dayMicroUsd: day?.total ?? 0 };
}
