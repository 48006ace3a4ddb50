import { parseInput } from "#lib/contracts/parse.ts";
import { applyRules, type Ruled, type Rules, rulesChangeSchema } from "#lib/contracts/rules.ts";
import { CATEGORIES } from "#lib/contracts/verdict.ts";
import { describeRuleChanges } from "#lib/display/rules.ts";
import { MeleeError } from "#lib/errors.ts";
import { recordAction } from "../../store/audit.ts";
import { readRules, storeRules } from "../../store/rules.ts";
import { type Context, requireAdmin } from "../context.ts";
import { requireCap } from "../guard/spending.ts";
import { resolveModel } from "../models/resolve.ts";

export type RulesView = { stored: Rules; inFile: Ruled };

export async function getRules(context: Context): Promise<RulesView> {
  requireAdmin(context);
  return { stored: await readRules(context.db), inFile: context.rules.inFile };
}

/** Every process takes the change up at once. A battle that is running keeps its own limits, but not its caps. */
export async function changeRules(context: Context, input: Partial<Rules>): Promise<RulesView> {
  const admin = requireAdmin(context);
  const change = parseInput(rulesChangeSchema, input);
  const builtIn = CATEGORIES.find((name) => change.categories?.includes(name));
  if (builtIn) throw new MeleeError("conflict", `"${builtIn}" is a built-in category.`);
  // One that was allowed before may have lost its provider since, and must not block other changes.
  const added = change.allowedJudges?.filter((id) => !context.config.allowedJudges.includes(id)) ?? [];
  await Promise.all(added.map((id) => resolveModel(context, id)));

  await context.db.transaction(async (tx) => {
    const before = await storeRules(tx, change);
    const after = await readRules(tx);
    const { inFile } = context.rules;
    if (change.limits) await requireCap(tx, applyRules(inFile, after));
    for (const changed of describeRuleChanges(applyRules(inFile, before), applyRules(inFile, after))) {
      await recordAction(tx, admin, { action: "rules.changed", ...changed });
    }
  });
  await context.rules.reload();
  return getRules(context);
}
