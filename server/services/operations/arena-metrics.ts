import { Gauge, Registry } from "prom-client";
import { toUsd } from "#lib/pricing/money.ts";
import { readBacklog } from "../../store/backlog.ts";
import { spentToday } from "../../store/spend.ts";
import { inTime } from "../doctor/health.ts";
import type { Runtime } from "../runtime.ts";

type Reading = [name: string, help: string, value: number];

/** Read from the database at each scrape, so every process gives the same. What cannot be read is absent, never 0. */
export async function readArenaMetrics(runtime: Runtime): Promise<Registry> {
  const readings = await inTime(readArena(runtime));
  const up: Reading = ["database_up", "Whether the database answered this scrape.", readings ? 1 : 0];
  const registry = new Registry();
  for (const [name, help, value] of [up, ...(readings ?? [])]) {
    new Gauge({ name: `melee_${name}`, help, registers: [registry] }).set(value);
  }
  return registry;
}

async function readArena({ db, config }: Runtime): Promise<Reading[]> {
  const [backlog, spent] = await Promise.all([readBacklog(db), spentToday(db)]);
  return [
    ["trials_waiting", "Trials that wait only for a slot. Arena-wide.", backlog.waitingTrials],
    ["trials_oldest_wait_seconds", "The longest of those waits. Arena-wide.", backlog.oldestWaitSeconds],
    ["trials_running", "Trials that are running. Arena-wide.", backlog.runningTrials],
    [
      "battles_waiting",
      "Battles that wait for room under a cap. Arena-wide.",
      backlog.battlesWaitingForMoney,
    ],
    ["board_lag_verdicts", "Verdicts that the main boards do not hold yet. Arena-wide.", backlog.boardLag],
    ["spend_today_usd", "Spent and reserved since midnight UTC. Arena-wide.", toUsd(spent) ?? 0],
    ["spend_cap_usd", "The daily cap. Arena-wide.", config.limits.dailyUsd],
  ];
}
