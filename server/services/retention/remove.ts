import { eq, inArray, sql } from "drizzle-orm";
import type { Database, Transaction } from "#db/client.ts";
import { events } from "#db/schema/event.ts";
import { trials } from "#db/schema/trial.ts";
import { type Part, REMOVED_AT } from "#lib/contracts/retention.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import { loosenBlobs, loosenBlobsIn } from "../../store/loose-blobs.ts";
import { battleKeeper } from "./battles.ts";
import { economyDayKeeper } from "./economy-days.ts";
import type { Address, Holdings, Keeper } from "./keeper.ts";
import { suiteTrialKeeper } from "./suite-trials.ts";

const KEEPERS = {
  battles: battleKeeper,
  suiteTrials: suiteTrialKeeper,
  economyDays: economyDayKeeper,
} satisfies Record<string, Keeper>;

export type Kind = keyof typeof KEEPERS;

export type Subject = Address & { kind: Kind; private: boolean; endedAt: string; ageDays: number };

/** How many days old something must be. `Infinity` is never. */
export type Ages = { public: number; private: number };

const MARK_COLUMNS: Record<Part, string> = {
  files: "files_removed_at",
  conversations: "conversations_removed_at",
};

/** Those that are old enough and still have this part, oldest first. */
export async function findOlder(db: Database, part: Part, ages: Ages, most?: number): Promise<Subject[]> {
  if (Math.min(ages.public, ages.private) === Number.POSITIVE_INFINITY) return [];
  const kinds = Object.entries(KEEPERS).map(
    ([kind, { ended }]) => sql`select ${kind}::text as kind, * from (${ended}) as ended`,
  );
  const age = sql`extract(epoch from now() - ended_at)::float8 / 86400`;
  const least = sql`(case when private then ${String(ages.private)}::text else ${String(ages.public)}::text end)::float8`;
  return db.execute<Subject>(sql`
    select kind, id, day, private, ended_at::text as "endedAt", ${age} as "ageDays"
    from (${sql.join(kinds, sql` union all `)}) as subjects
    where ${sql.identifier(MARK_COLUMNS[part])} is null and ${age} >= ${least}
    order by ended_at, id, day ${most === undefined ? sql`` : sql`limit ${most}`}`);
}

const filesOf = ({ given, trials: played }: Holdings): StoredFile[] => [
  ...given,
  ...played.flatMap(({ work }) => work?.artifacts ?? []),
];

/** Rows only stop naming blobs here. The sweep takes those that nothing else names. */
const REMOVERS: Record<Part, (tx: Transaction, holdings: Holdings) => Promise<void>> = {
  async files(tx, holdings) {
    await loosenBlobs(
      tx,
      filesOf(holdings).map(({ sha256 }) => sha256),
    );
    await holdings.forgetFiles?.();
    for (const { id, work } of holdings.trials) {
      if (!work || work.artifacts.length + work.skipped.length === 0) continue;
      await tx
        .update(trials)
        .set({ work: { ...work, artifacts: [], skipped: [] } })
        .where(eq(trials.id, id));
    }
  },

  // A battle's own events belong to no trial and stay, so its stream still ends with `battle.ended`.
  async conversations(tx, holdings) {
    const said = inArray(
      events.trialId,
      holdings.trials.map(({ id }) => id),
    );
    await loosenBlobsIn(tx, events, said);
    await tx.delete(events).where(said);
  },
};

/** Takes one part from one subject, whole or not at all, and gives the files that it had. `null` means that it was passed over. */
export function removePart(
  db: Database,
  subject: Subject,
  part: Part,
  { dryRun }: { dryRun: boolean },
): Promise<StoredFile[] | null> {
  return db.transaction(async (tx) => {
    const keeper = KEEPERS[subject.kind];
    const holdings = await keeper.lock(tx, subject);
    if (!holdings || holdings.marks[REMOVED_AT[part]]) return null;
    // It may have been judged again or continued since it was found, and is then young again.
    const [isAsFound] = await tx.execute(sql`
      select id from (${keeper.ended}) as ended
      where id = ${subject.id} and day is not distinct from ${subject.day}::int and ended_at::text = ${subject.endedAt}`);
    if (!isAsFound) return null;
    if (!dryRun) {
      await REMOVERS[part](tx, holdings);
      await holdings.mark({ [REMOVED_AT[part]]: new Date() });
    }
    return filesOf(holdings);
  });
}
