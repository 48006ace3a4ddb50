import { series } from "#db/schema/series.ts";
import type { SeriesCast } from "#lib/contracts/series.ts";
import type { Attachment } from "#lib/contracts/submission.ts";
import { MeleeError } from "#lib/errors.ts";
import { fromUsd } from "#lib/pricing/money.ts";
import { checkTaskCount, type NamedTask, namedTask, tasksInFolder } from "#lib/series/tasks.ts";
import { checkAttachments } from "#lib/submission/attachments.ts";
import { addTasks, type StoredTask } from "../../store/series.ts";
import { holdFor, shortfall } from "../battles/admit.ts";
import { storeAttachments } from "../battles/create.ts";
import { forecastCost } from "../battles/estimate.ts";
import { type Context, requireMember } from "../context.ts";
import { requirePrices } from "../guard/spending.ts";
import type { Runtime } from "../runtime.ts";
import { termsFor } from "./line-up.ts";

type NewSeries = {
  title: string;
  private: boolean;
  cast: SeriesCast;
  budgetUsd: number;
  planned: number;
  tasks: readonly NamedTask[];
  queue: string | undefined;
};

/** The typed tasks, and then those in the files. */
export async function gatherTasks(
  typed: readonly string[],
  files: readonly Attachment[] = [],
): Promise<NamedTask[]> {
  const tasks = [...typed.map(namedTask), ...(await tasksInFolder(checkAttachments(files)))];
  checkTaskCount(tasks.length);
  return tasks;
}

export async function storeTasks(runtime: Runtime, tasks: readonly NamedTask[]): Promise<StoredTask[]> {
  const stored: StoredTask[] = [];
  for (const task of tasks) stored.push({ ...task, files: await storeAttachments(runtime, task.files) });
  return stored;
}

/** Stores a series and gives its id. A budget that cannot buy even its first battle is refused. */
export async function createSeries(
  context: Context,
  { budgetUsd, tasks, ...columns }: NewSeries,
): Promise<string> {
  const budget = fromUsd(budgetUsd);
  const terms = await termsFor(context, columns.cast, 0);
  await requirePrices(context, [...terms.contestants, terms.judge]);
  const { total } = await forecastCost(context, terms, tasks[0]?.task.length ?? 0);
  const tooSmall = shortfall(holdFor(total), { cap: "series", atMost: budget });
  if (tooSmall) throw new MeleeError("bad_input", tooSmall);

  const stored = await storeTasks(context, tasks);
  return context.db.transaction(async (tx) => {
    const [created] = await tx
      .insert(series)
      .values({ ...columns, kind: columns.cast.kind, memberId: requireMember(context).id, budget })
      .returning({ id: series.id });
    if (!created) throw new Error("The series was not stored.");
    await addTasks(tx, created.id, stored);
    return created.id;
  });
}
