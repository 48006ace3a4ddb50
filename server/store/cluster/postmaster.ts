import { spawn, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { open, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dataFolder } from "#scripts/programs/postgres.js";
import { isListening } from "#scripts/setup/presence.js";
import type { Env } from "../../env.ts";
import { postgresFailure, postgresInvocation } from "./programs.ts";

/** It only names the socket. */
export const PORT = 5432;
export const SOCKETS = "sockets";

const SOCKET = `.s.PGSQL.${PORT}`;
const POLL_MS = 15;
const PATIENCE_MS = 120_000;
// After a crash, Postgres will not start until the last of its old processes has noticed and left.
const MOST_STARTS = 4;

const SETTINGS = {
  listen_addresses: "",
  port: PORT,
  // Relative to the data folder, so it fits a socket's path however deep the home is.
  unix_socket_directories: `../${SOCKETS}`,
  unix_socket_permissions: "0700",
  max_connections: 200,
  // Compiling takes longer than any of our queries.
  jit: "off",
  // So does starting other processes to share one.
  max_parallel_workers_per_gather: 0,
  // A failed statement's text can hold a private task.
  log_min_error_statement: "panic",
  log_checkpoints: "off",
};

/** Returns once the server takes connections, whether it had to be started or was found running. */
export async function ensureRunning(env: Env, sockets: string): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  let server: { hasExited: boolean } | undefined;
  let starts = 0;
  while (Date.now() < deadline) {
    const { pid, status } = await readPidFile(env);
    if (status === "ready" && (await isListening(join(sockets, SOCKET)))) return;
    if ((!server || server.hasExited) && !(await isPostgres(pid))) {
      if (starts === MOST_STARTS) break;
      await sleep(starts++ * 300);
      server = await start(env, sockets);
    }
    await sleep(POLL_MS);
  }
  throw postgresFailure("start", await readFile(logPath(env), "utf8").catch(() => "It does not answer."));
}

export async function isRunning(env: Env): Promise<boolean> {
  return isPostgres((await readPidFile(env)).pid);
}

/** Ends the server's sessions, and returns once it has written everything out. */
export async function stop(env: Env): Promise<void> {
  const { pid } = await readPidFile(env);
  if (!(await isPostgres(pid))) return;
  process.kill(pid, "SIGINT");
  const deadline = Date.now() + PATIENCE_MS;
  while (existsSync(pidPath(env)) && (await isPostgres(pid)) && Date.now() < deadline) await sleep(POLL_MS);
}

async function start(env: Env, sockets: string): Promise<{ hasExited: boolean }> {
  const settings = Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  const postgres = await postgresInvocation(env, "postgres", ["-D", dataFolder(env.home), ...settings]);
  // After a reboot these can name some other program's process, which Postgres would take for itself.
  await rm(pidPath(env), { force: true });
  await rm(join(sockets, `${SOCKET}.lock`), { force: true });

  if (existsSync(logPath(env))) await rename(logPath(env), `${logPath(env)}.old`);
  const log = await open(logPath(env), "a", 0o600);
  const server = { hasExited: false };
  const exited = (): void => {
    server.hasExited = true;
  };
  // Detached, since it is shared: Ctrl-C in one terminal must not stop it under another.
  spawn(postgres.file, postgres.args, {
    env: postgres.env,
    detached: true,
    stdio: ["ignore", log.fd, log.fd],
  })
    .on("error", exited)
    .on("exit", exited)
    .unref();
  await log.close();
  return server;
}

const logPath = (env: Env): string => join(env.home, "postgres", "log");
const pidPath = (env: Env): string => join(dataFolder(env.home), "postmaster.pid");

async function readPidFile(env: Env): Promise<{ pid: number; status: string | undefined }> {
  const lines = (await readFile(pidPath(env), "utf8").catch(() => "")).split("\n");
  return { pid: Number(lines[0]), status: lines[7]?.trim() };
}

/** A process id outlives its process in a file, and is then given to another. */
async function isPostgres(pid: number): Promise<boolean> {
  if (!(pid > 0)) return false;
  if (process.platform === "linux") {
    return /^\d+ \(postgres\) [^ZX]/.test(await readFile(`/proc/${pid}/stat`, "utf8").catch(() => ""));
  }
  return spawnSync("ps", ["-o", "comm=", "-p", String(pid)], { encoding: "utf8" }).stdout.includes(
    "postgres",
  );
}
