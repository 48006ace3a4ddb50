import { listeningOn } from "../services/guard/public-address.ts";
import { checkGuard, recordOpenness } from "../services/guard/server.ts";
import { whyNoTrials } from "../services/guard/worker.ts";
import type { Runtime } from "../services/runtime.ts";
import { HOLD_SECONDS, letGo } from "../store/open-servers.ts";
import { RULES_TOPIC } from "../store/rules.ts";
import { startChore } from "./chore.ts";

const RENEW_MS = (HOLD_SECONDS * 1000) / 6;

/** For a server, before it answers or works: keeps the arena's openness stored for as long as it runs. */
export async function startGuard(
  opened: Runtime,
  host: string,
): Promise<{ warning: string | null; stop(): Promise<void> }> {
  const runtime = { ...opened, env: listeningOn(opened.env, host) };
  const serverId = crypto.randomUUID();
  const warning = await checkGuard(runtime);
  async function record(): Promise<void> {
    await runtime.rules.reload();
    await recordOpenness(runtime, serverId);
  }
  await record();
  const chore = startChore("store whether the arena is open", RENEW_MS, runtime.log, record);
  const stopListening = await runtime.notices.listen(RULES_TOPIC, chore.nudge);
  return {
    warning,
    async stop() {
      stopListening();
      await chore.stop();
      // With the database gone, the hold runs out by itself.
      await letGo(runtime.db, serverId).catch(() => {});
    },
  };
}

/** For a worker, before each take. An unfit one leaves the jobs to others, and says why once. */
export function fitnessCheck(runtime: Runtime): () => Promise<boolean> {
  let said: string | null = null;
  return async () => {
    const refusal = await whyNoTrials(runtime);
    if (refusal && refusal !== said) runtime.log.error(refusal);
    said = refusal;
    return refusal === null;
  };
}
