import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dataFolder } from "#scripts/programs/postgres.js";
import { descendantsOf, processes } from "./processes.ts";

/** Kills every process of a home's embedded Postgres with -9, so that whatever it had not written is lost. */
export function killPostgres(home: string): void {
  const data = dataFolder(home);
  const pid = Number.parseInt(readFileSync(join(data, "postmaster.pid"), "utf8"), 10);
  const all = processes();
  const server = all.find((found) => found.pid === pid && found.command.includes(data));
  if (!server) throw new Error(`The Postgres of ${home} is not running.`);
  for (const victim of [server, ...descendantsOf(pid, all)]) {
    try {
      process.kill(victim.pid, "SIGKILL");
    } catch {
      // It has ended by itself since it was listed.
    }
  }
}
