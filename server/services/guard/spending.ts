import type { Queryable } from "#db/client.ts";
import type { Config } from "#lib/contracts/config.ts";
import type { ModelInfo } from "#lib/contracts/model.ts";
import { MeleeError } from "#lib/errors.ts";
import { capGap, HIGHEST_PUBLIC_DAILY_USD } from "#lib/guard/safeguards.ts";
import { formatUsd } from "#lib/pricing/money.ts";
import { isOpenToPublic } from "../../store/open-servers.ts";
import type { Context } from "../context.ts";

/** No number of calls to a model with no price ever reaches the daily cap. */
export async function mayUseUnpriced({ db, viewer }: Context): Promise<boolean> {
  return viewer?.role === "admin" || !(await isOpenToPublic(db));
}

/** For every model that a member is about to spend on. */
export async function requirePrices(
  context: Context,
  models: readonly Pick<ModelInfo, "id" | "price">[],
): Promise<void> {
  const unpriced = models.find(({ price }) => price === null);
  if (!unpriced || (await mayUseUnpriced(context))) return;
  throw new MeleeError(
    "bad_input",
    `"${unpriced.id}" has no price, so this arena's daily cap could not limit it. Pick another model, or ask an admin to give it one.`,
  );
}

/** For limits that an admin is about to put in force. */
export async function requireCap(db: Queryable, ruled: Pick<Config, "limits">): Promise<void> {
  if (!capGap(ruled) || !(await isOpenToPublic(db))) return;
  const highest = formatUsd(HIGHEST_PUBLIC_DAILY_USD);
  throw new MeleeError(
    "conflict",
    `While the arena is open to the public, its daily cap can be ${highest} at most.`,
  );
}
