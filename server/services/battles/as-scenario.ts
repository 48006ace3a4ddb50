import { createHash } from "node:crypto";
import { Readable } from "node:stream";
import { stringify } from "yaml";
import { CHECK_LIMITS, type Check } from "#lib/contracts/check.ts";
import { requireKept } from "#lib/contracts/retention.ts";
import type { ScenarioFile } from "#lib/contracts/scenario-file.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import { titleOf } from "#lib/display/text.ts";
import { MeleeError } from "#lib/errors.ts";
import { replayOf } from "../../engine/scenario/replay.ts";
import { readChanges } from "../../engine/workspace/changes.ts";
import type { BattleRow } from "../../store/battles.ts";
import { readTrials } from "../../store/trials.ts";
import type { Context } from "../context.ts";
import { isOwnerOrAdmin, visibleBattle } from "./visible.ts";

const SKILLS = ".skills";
const MOST_YAML_BYTES = 2_000_000;

/** A folder that `melee suite run` takes. `notes` say where it differs from the battle. */
export type SavedScenario = {
  name: string;
  files: StoredFile[];
  notes: string[];
  stream(sha256: string): Promise<Readable>;
};

const under = (folder: string, files: readonly StoredFile[]): StoredFile[] =>
  files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));

/** Anyone who may read a battle may save it, but only its owner and admins get its reference. */
export async function saveAsScenario(context: Context, { id }: { id: string }): Promise<SavedScenario> {
  const battle = await visibleBattle(context, id);
  requireKept(battle, ["files"], "This battle cannot be saved as a scenario.");
  const best = battle.status === "judged" ? battle.verdict?.ranking[0]?.[0] : undefined;
  const work = (await readTrials(context.db, id)).find(
    ({ role, label }) => role === "contestant" && label === best,
  )?.work;
  if (!work)
    throw new MeleeError(
      "conflict",
      `Only a judged battle can be saved as a scenario, and this one is ${battle.status}.`,
    );

  const { changes } = await readChanges(battle.files, work, context.blobs);
  const seed = [
    ...battle.files,
    ...battle.skills.flatMap(({ name, files }) => under(`${SKILLS}/${name}`, files)),
  ];
  const name = `battle-${battle.id.slice(0, 8)}`;
  const fields: ScenarioFile = { id: name, ...fieldsOf(battle), ...(seed.length > 0 && { files: "files" }) };

  const passed = (work.checks ?? []).every(({ status }) => status === "passed");
  const steps = passed ? await replayOf(changes, context.blobs) : null;
  const solved =
    steps && stringify({ ...fields, solution: { steps, answer: work.answer } }, { lineWidth: 0 });
  const fits = solved !== null && Buffer.byteLength(solved) < MOST_YAML_BYTES;
  const notes = [
    !fits &&
      `It has no solution, since the winner's work ${passed ? "is too large to write here" : "did not pass every check"}.`,
    battle.setUp &&
      battle.checks.some(({ type }) => type === "command") &&
      "Its checks run with no network and without what set-up installed. `melee suite dry` shows whether they still work.",
    battle.repository && "Its workspace has no git history.",
  ].filter((note) => typeof note === "string" && note !== "") as string[];

  const reference = isOwnerOrAdmin(context, battle) && battle.reference;
  const texts = Object.entries({
    "scenario.yaml":
      notes.map((note) => `# ${note}\n`).join("") + (fits ? solved : stringify(fields, { lineWidth: 0 })),
    "references/best-answer-so-far.md": work.answer,
    ...(reference && { "references/reference.md": reference }),
  }).map(([path, text]) => ({
    path,
    content: Buffer.from(text),
    sha256: createHash("sha256").update(text).digest("hex"),
  }));
  const files = [
    ...texts.map(({ path, content, sha256 }) => ({ path, sha256, bytes: content.length })),
    ...under("files", seed),
    ...under(
      "references/best-work-so-far",
      changes.flatMap(({ after }) => after ?? []),
    ),
  ];
  return {
    name,
    notes,
    files: under(name, files),
    // What was written here is not stored, or it would outlive a battle that is deleted.
    async stream(sha256) {
      const text = texts.find((candidate) => candidate.sha256 === sha256);
      return text ? Readable.from([text.content], { objectMode: false }) : context.blobs.stream(sha256);
    },
  };
}

function fieldsOf({
  id,
  task,
  categories,
  skills,
  setUp,
  limits,
  checks,
  plan,
  ownRubric,
}: BattleRow): ScenarioFile {
  const listed = skills.map(({ name, description }) => `- ${SKILLS}/${name}/SKILL.md: ${description}`);
  return {
    name: titleOf(task),
    description: `Saved from battle ${id}.`,
    tags: categories,
    prompt:
      listed.length > 0
        ? [task, "", "When one of these skills fits, read it and follow it.", ...listed].join("\n")
        : task,
    // A scenario's set-up stops at the first command that fails, and a battle's does not.
    setup: setUp ? `set +e\n${setUp}` : undefined,
    timeout_seconds: limits.timeoutSeconds,
    max_steps: limits.steps,
    checks: checks.map(checkOf) as ScenarioFile["checks"],
    rubric: plan?.rubric ?? ownRubric ?? undefined,
    references: "references",
  };
}

function checkOf(check: Check): object {
  return check.type === "file"
    ? { type: "file_exists", path: check.path }
    : { type: "command_succeeds", run: check.command, timeout_seconds: CHECK_LIMITS.checkSeconds };
}
