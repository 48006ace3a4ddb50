import { describeRemoval } from "#lib/contracts/retention.ts";
import { type BattleDraft, draftOf } from "#lib/display/battle-draft.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { draftRematch } from "#server/services/battles/rematch.ts";
import type { Context } from "#server/services/context.ts";

/** The battle that a rematch starts from. Its files stay on the server. */
export type Earlier = {
  id: string;
  draft: BattleDraft;
  files: { name: string; count: number };
  skills: string[];
  referenceWithheld: boolean;
  /** Why its files and skills cannot be kept. */
  removal: string | null;
};

export async function loadEarlier(context: Context, id: string): Promise<Earlier> {
  const battle = await getBattle(context, { id });
  const removal = describeRemoval(battle.removed, ["files"]);
  const kept = { keepFiles: !removal, keepSkills: !removal };
  const order = await draftRematch(context, { id, ...kept });
  const { files, repository, skills } = battle;
  // The demo's players take part in nothing else.
  const players = battle.demo ? { models: [], judge: "" } : {};
  return {
    id: battle.id,
    draft: { ...draftOf({ ...order, ...players }), ...kept },
    files: {
      name:
        repository?.name ??
        files
          .slice(0, 5)
          .map(({ path }) => path)
          .join(", "),
      count: files.length,
    },
    skills: skills.map(({ name }) => name),
    referenceWithheld: battle.hasReference && battle.reference === null,
    removal,
  };
}
