import { requireKept } from "#lib/contracts/retention.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import { MeleeError } from "#lib/errors.ts";
import type { Context } from "../context.ts";
import { visibleBattle } from "./visible.ts";

/** Skills are instructions that the entries got, so whoever checks a verdict may read them. */
export async function findSkillFile(
  context: Context,
  { id, name, path }: { id: string; name: string; path: string },
): Promise<StoredFile> {
  const battle = await visibleBattle(context, id);
  requireKept(battle, ["files"], "This battle has no skills to show.");
  const file = battle.skills
    .find((skill) => skill.name === name)
    ?.files.find((candidate) => candidate.path === path);
  if (file) return file;
  throw new MeleeError(
    "not_found",
    `This battle's skills have no file ${JSON.stringify(`${name}/${path}`)}.`,
  );
}
