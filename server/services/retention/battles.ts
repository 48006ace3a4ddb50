import { and, eq, isNull, or, sql } from "drizzle-orm";
import { series, seriesTasks } from "#db/schema/series.ts";
import { isAtWork } from "#lib/contracts/battle.ts";
import { lockBattle, updateBattle } from "../../store/battles.ts";
import { readTrials } from "../../store/trials.ts";
import type { Keeper } from "./keeper.ts";

export const battleKeeper: Keeper = {
  ended: sql`
    select id, null::int as day, private, ended_at, files_removed_at, conversations_removed_at
    from battles where ended_at is not null`,

  async lock(tx, { id }) {
    const battle = await lockBattle(tx, id);
    if (!battle || isAtWork(battle)) return null;
    const { files, skills, seriesId } = battle;

    // A series has its own copy of each task. Once it is over, those that it never ran go with its first battle.
    const isOver = sql`exists (select from ${series} where ${series.id} = ${seriesId} and ${series.status} <> 'running')`;
    const itsTasks = and(
      sql`${seriesTasks.seriesId} = ${seriesId}`,
      or(eq(seriesTasks.battleId, id), and(isNull(seriesTasks.battleId), isOver)),
    );
    const tasks = seriesId
      ? await tx.select({ files: seriesTasks.files }).from(seriesTasks).where(itsTasks)
      : [];

    return {
      marks: battle,
      trials: await readTrials(tx, id),
      given: [battle, ...skills, ...tasks].flatMap((holder) => holder.files),
      async forgetFiles() {
        await updateBattle(tx, id, {
          files: [],
          skills: skills.map((skill) => ({ ...skill, files: [] })),
          attachmentsRemoved: files.length > 0,
        });
        if (seriesId) await tx.update(seriesTasks).set({ files: [] }).where(itsTasks);
      },
      mark: (marks) => updateBattle(tx, id, marks),
    };
  },
};
