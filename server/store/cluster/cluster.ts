import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { MeleeError, messageOf } from "#lib/errors.ts";
import { recordedMajor } from "#scripts/programs/postgres.js";
import { announce, exclusively } from "#scripts/setup/presence.js";
import type { Env } from "../../env.ts";
import { createCluster, SUPERUSER } from "./create.ts";
import { ensureRunning, isRunning, PORT, SOCKETS, stop } from "./postmaster.ts";
import { openSocketFolder } from "./socket-folder.ts";

const WATCH_MS = 500;
/** After a start that failed, as it does while the disk is full. */
const REST_MS = 3000;

export type Cluster = {
  url: string;
  /** Until `leave`, starts the server again whenever it dies. */
  keepRunning?(log: Logger): void;
  /** Stops the server, unless another command is using it. */
  leave(): Promise<void>;
};

/** Joins the home's private Postgres: creating it, starting it or adopting it, as need be. */
export async function joinCluster(env: Env): Promise<Cluster> {
  const sockets = await openSocketFolder(join(env.home, "postgres", SOCKETS)).catch((error: unknown) => {
    const problem = `${env.home} cannot hold Melee's data (${messageOf(error)}).`;
    throw new MeleeError("bad_input", `${problem} Set MELEE_HOME to a folder that you can write to.`);
  });
  const user = await announce(sockets.path, "user");

  let hasLeft = false;

  async function revive(log: Logger): Promise<void> {
    // Another command may have been first.
    if (hasLeft || (await isRunning(env))) return;
    log.warn("The embedded database has died. Starting it again.");
    await ensureRunning(env, sockets.path);
  }

  async function keepRunning(log: Logger): Promise<void> {
    while (!hasLeft) {
      await sleep(WATCH_MS, undefined, { ref: false });
      if (hasLeft || (await isRunning(env))) continue;
      await exclusively(sockets.path, "lock", () => revive(log)).catch(async (error: unknown) => {
        log.error({ err: error }, "The embedded database could not be started again.");
        await sleep(REST_MS, undefined, { ref: false });
      });
    }
  }

  async function leave(): Promise<void> {
    hasLeft = true;
    await exclusively(sockets.path, "lock", async () => {
      await user.withdraw();
      if (await user.isAlone()) await stop(env);
    }).finally(sockets.close);
  }

  try {
    await exclusively(sockets.path, "lock", async () => {
      if (recordedMajor(env.home) === undefined) await createCluster(env);
      await ensureRunning(env, sockets.path);
    });
  } catch (error) {
    await leave();
    throw error;
  }
  // The port and `sslmode` are spelled out so that PGPORT and PGSSLMODE cannot change them.
  const query = new URLSearchParams({ host: sockets.path, port: String(PORT), sslmode: "disable" });
  return {
    url: `postgres://${SUPERUSER}@localhost/postgres?${query}`,
    keepRunning: (log) => void keepRunning(log),
    leave,
  };
}
