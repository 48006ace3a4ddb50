import { parseInput } from "#lib/contracts/parse.ts";
import { requireKept } from "#lib/contracts/retention.ts";
import { type Rematch, rematchSchema, type Submission, type Uploads } from "#lib/contracts/submission.ts";
import { readTrials } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import type { BattleOrder } from "./submit.ts";
import { defaultLimits } from "./terms.ts";
import { isOwnerOrAdmin, visibleBattle } from "./visible.ts";

/** An earlier battle as a new submission, with any changes. Anyone who may read a battle may run it again. */
export async function draftRematch(
  context: Context,
  { id, files, repository, skills, ...given }: { id: string } & Rematch & Uploads,
): Promise<BattleOrder & Required<Pick<BattleOrder, "earlier">>> {
  const battle = await visibleBattle(context, id);
  const { keepFiles = !repository, keepSkills = true, ...changes } = parseInput(rematchSchema, given);
  if ((keepFiles && battle.attachmentsRemoved) || (keepSkills && battle.skills.length > 0)) {
    const refusal =
      "A rematch of this battle cannot keep its files or skills: leave them out, and attach your own.";
    requireKept(battle, ["files"], refusal);
  }
  const trials = await readTrials(context.db, battle.id);
  const defaults = defaultLimits(context.config);
  const limit = (name: "timeoutSeconds" | "budgetUsd"): number | undefined =>
    battle.limits[name] === defaults[name] ? undefined : battle.limits[name];

  const before: Submission = {
    task: battle.task,
    models: trials.filter(({ role }) => role === "contestant").map(({ model }) => model),
    judge: trials.find(({ role }) => role === "planner")?.model ?? "",
    // What an admin has hidden must not come back in public by way of a rematch's default.
    private: battle.private || battle.moderation === "hidden",
    timeoutSeconds: limit("timeoutSeconds"),
    budgetUsd: limit("budgetUsd"),
    setUp: battle.setUp ?? undefined,
    rubric: battle.ownRubric ?? undefined,
    checks: battle.checks,
    // Whoever owns the rematch can read its reference, so someone else's stays behind.
    reference: (isOwnerOrAdmin(context, battle) && battle.reference) || undefined,
  };
  const earlier = {
    id: battle.id,
    files: keepFiles ? battle.files : [],
    repository: keepFiles ? battle.repository : null,
    skills: keepSkills ? battle.skills : [],
  };
  const changed = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  return { ...before, ...changed, files, repository, skills, earlier };
}
