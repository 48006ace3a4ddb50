import { requireKept } from "#lib/contracts/retention.ts";
import { readTrials } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { imageIn, type OpenImage } from "../trials/image.ts";
import type { StoredWorkspace } from "../workspaces/workspace.ts";
import { entryLabelled } from "./transcript.ts";
import { visibleBattle } from "./visible.ts";

/** What the entry with this label left, or the attached files if there is none. */
export async function openWorkspace(
  context: Context,
  { id, label }: { id: string; label?: string },
): Promise<StoredWorkspace> {
  const battle = await visibleBattle(context, id);
  requireKept(battle, ["files"], "This battle has no files to show.");
  const name = `battle-${battle.id.slice(0, 8)}`;
  if (label === undefined) {
    return { name: `${name}-attached`, files: battle.files, holder: { kind: "battle", id: battle.id } };
  }
  const entry = entryLabelled(await readTrials(context.db, id), label);
  const files = entry.work?.artifacts ?? [];
  return { name: `${name}-${entry.label}`, files, holder: { kind: "trial", id: entry.id } };
}

/** An image from one of this battle's conversations. */
export async function openImage(
  context: Context,
  { id, sha256 }: { id: string; sha256: string },
): Promise<OpenImage> {
  requireKept(await visibleBattle(context, id), ["conversations"], "This battle has no images to show.");
  return imageIn(context, id, sha256);
}
