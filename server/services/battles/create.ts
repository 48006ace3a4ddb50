import { createHash, randomInt, randomUUID } from "node:crypto";
import { shuffle } from "simple-statistics";
import type { Transaction } from "#db/client.ts";
import { battles } from "#db/schema/battle.ts";
import { runs } from "#db/schema/event.ts";
import { trials } from "#db/schema/trial.ts";
import { LABELS } from "#lib/contracts/battle.ts";
import type { Attachment } from "#lib/contracts/submission.ts";
import type { StoredFile } from "#lib/contracts/trial.ts";
import type { Money } from "#lib/pricing/money.ts";
import { checkAttachments } from "#lib/submission/attachments.ts";
import { appendEvent } from "../../store/events.ts";
import { lockSpend } from "../../store/spend.ts";
import { takeFromQuota } from "../quota/use.ts";
import type { Runtime } from "../runtime.ts";
import { admitOrRefuse } from "./admit.ts";
import { playerOf, type Terms } from "./terms.ts";
import { storeFiles } from "./uploads.ts";

type Provided = "repository" | "setUp" | "skills" | "checks" | "ownRubric" | "reference" | "rematchOf";

export type NewBattle = Pick<typeof battles.$inferInsert, Provided> & {
  memberId: string | null;
  task: string;
  files: StoredFile[];
  terms: Terms;
  estimate: Money;
  private?: boolean;
  demo?: boolean;
  assigned?: boolean;
  seriesId?: string;
  /** The queue of a command that works its own jobs. */
  queue?: string;
};

const RANDOM_RANGE = 2 ** 32;

export async function storeAttachments(
  runtime: Runtime,
  given: readonly Attachment[],
): Promise<StoredFile[]> {
  return storeFiles(runtime, checkAttachments(given));
}

/** Case and spacing do not make a new task. */
function taskKeyOf({ task, files }: NewBattle): string {
  const words = task.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
  const contents = files.map(({ path, sha256 }) => [path, sha256]);
  return createHash("sha256")
    .update(JSON.stringify([words, contents]))
    .digest("hex");
}

/** Stores a battle with its trials and its first job, and gives its id. */
export async function createBattle(runtime: Runtime, tx: Transaction, draft: NewBattle): Promise<string> {
  const { terms, ...columns } = draft;
  const { contestants, judge, limits, tightLimits } = terms;
  const id = randomUUID();
  const labels = shuffle(LABELS.slice(0, contestants.length), () => randomInt(RANDOM_RANGE) / RANDOM_RANGE);

  await lockSpend(tx);
  await tx.insert(runs).values({ id });
  const [battle] = await tx
    .insert(battles)
    .values({
      ...columns,
      id,
      private: draft.private ?? false,
      taskKey: taskKeyOf(draft),
      limits,
      tightLimits,
    })
    .returning();
  if (!battle) throw new Error("The battle was not stored.");

  await tx.insert(trials).values([
    { runId: id, role: "planner", ...playerOf(judge) },
    ...contestants.map((model, position) => ({
      runId: id,
      role: "contestant" as const,
      label: labels[position],
      position,
      ...playerOf(model),
    })),
  ]);
  await takeFromQuota(runtime, tx, battle, terms);
  await appendEvent(tx, { runId: id, body: { type: "battle.queued" } });
  await admitOrRefuse(runtime, tx, battle);
  return id;
}
