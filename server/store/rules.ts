import { sql } from "drizzle-orm";
import type { Logger } from "pino";
import type { Database, Queryable, Transaction } from "#db/client.ts";
import { rules } from "#db/schema/admin.ts";
import type { Config } from "#lib/contracts/config.ts";
import { applyRules, NO_RULES, type Ruled, type Rules } from "#lib/contracts/rules.ts";
import { type Notices, notify } from "./notices.ts";

export const RULES_TOPIC = "rules";

export async function readRules(db: Queryable): Promise<Rules> {
  const rows = await db.select().from(rules);
  return { ...NO_RULES, ...Object.fromEntries(rows.map(({ name, value }) => [name, value])) };
}

/** Replaces the parts that are given, and gives the rules as they were. */
export async function storeRules(tx: Transaction, change: Partial<Rules>): Promise<Rules> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext('melee.rules'))`);
  const before = await readRules(tx);
  for (const name of Object.keys(change) as (keyof Rules)[]) {
    const value = change[name];
    if (!value) continue;
    await tx.insert(rules).values({ name, value }).onConflictDoUpdate({ target: rules.name, set: { value } });
  }
  await notify(tx, RULES_TOPIC);
  return before;
}

export type FollowedRules = {
  /** As `melee.yaml` has them. */
  inFile: Ruled;
  /** Resolves once this process has every change that was stored before the call. */
  reload(): Promise<void>;
};

/** Keeps the ruled parts of `config` in step with the database, in place, since every context shares it. */
export async function followRules(
  config: Config,
  { db, notices, log }: { db: Database; notices: Notices; log: Logger },
): Promise<FollowedRules> {
  const inFile = applyRules(config, NO_RULES);
  // Reads take turns, so that a slow one never overwrites a later one.
  let turn: Promise<unknown> = Promise.resolve();
  function reload(): Promise<void> {
    const loaded = turn.then(async () => void Object.assign(config, applyRules(inFile, await readRules(db))));
    turn = Promise.allSettled([loaded]);
    return loaded;
  }

  await notices.listen(RULES_TOPIC, () => {
    reload().catch((error: unknown) => log.warn({ err: error }, "The arena's rules could not be read."));
  });
  await reload();
  return { inFile, reload };
}
