import { afterCommit } from "#db/after-commit.ts";
import type { Queryable } from "#db/client.ts";
import type { BattleStatus } from "#lib/contracts/battle.ts";
import type { TrialRole } from "#lib/contracts/trial.ts";
import type { SandboxBackend } from "../../engine/sandbox/sandbox.ts";
import { observe } from "../../observations.ts";
import { type BattleRow, jobFor, lockBattle, updateBattle } from "../../store/battles.ts";
import { appendEvent } from "../../store/events.ts";
import { createLedger, PLAY_MONEY } from "../../store/ledger.ts";
import { readTrials } from "../../store/trials.ts";
import { accountOf } from "../battles/admit.ts";
import { payerOf } from "../second-looks/payer.ts";
import type { Equipment } from "./equipment.ts";
import type { Claim, Organiser } from "./organiser.ts";
import type { Findings, Scene } from "./part.ts";
import { partIn } from "./parts.ts";
import { runAgent } from "./run-agent.ts";

const STAGES = {
  planner: { status: "running", event: "battle.started" },
  contestant: { status: "running", event: "battle.started" },
  judge: { status: "judging", event: "battle.judging" },
} as const satisfies Record<TrialRole, { status: BattleStatus; event: string }>;

export const battleOrganiser: Organiser<BattleRow, Findings> = {
  lock: lockBattle,

  async begin(tx, { run: battle, trial }) {
    const { status, event } = STAGES[trial.role];
    if (battle.status === status || battle.verdict) return;
    await updateBattle(tx, battle.id, { status });
    await appendEvent(tx, { runId: battle.id, body: { type: event } });
    if (battle.status === "queued") afterCommit(tx, () => observe("battle.started", { battleId: battle.id }));
  },

  async work(claim, equipment, signal) {
    const { runtime, run: battle, trial } = claim;
    const { db } = runtime;
    const payer = payerOf(battle, battle.secondLook?.by);
    return runAgent(claim, equipment, signal, {
      ledger: battle.demo ? PLAY_MONEY : createLedger(db, await accountOf(runtime, db, payer), trial),
      private: battle.private,
      demo: battle.demo,
      trafficMb: battle.limits.trafficMb,
      backend: () => backendFor(claim, equipment),
      prepare: async (tools) => partIn({ battle, trial }).prepare(await sceneOf(db, claim), tools),
    });
  },

  placeOf: ({ run: battle, trial }) => ({ queue: battle.queue, ...jobFor(battle, trial) }),

  conclude: async (tx, claim, result) =>
    partIn({ battle: claim.run, trial: claim.trial }).conclude(tx, await sceneOf(tx, claim), result),
};

async function sceneOf(db: Queryable, { runtime, run: battle, trial }: Claim<BattleRow>): Promise<Scene> {
  return { runtime, battle, trial, trials: await readTrials(db, battle.id) };
}

/** The planning trial picks the back end and image, and all the others use the same. */
async function backendFor(
  { runtime, run: battle, trial }: Claim<BattleRow>,
  { sandboxes }: Equipment,
): Promise<SandboxBackend> {
  if (trial.role !== "planner") return sandboxes.backend(battle.sandbox ?? undefined);
  const backend = await sandboxes.backend();
  await updateBattle(runtime.db, battle.id, { sandbox: { kind: backend.kind, image: backend.image } });
  return backend;
}
