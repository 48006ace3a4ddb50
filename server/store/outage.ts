import { setTimeout as sleep } from "node:timers/promises";

const TRY_AGAIN_MS = 250;

/** The network's codes, the driver's own, and Postgres's for a lost connection, a shutdown, a start and no room. */
const OUTAGE_CODE =
  /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN|CONNECTION_CLOSED|CONNECT_TIMEOUT|0800\d|57P0[123]|53300)$/;

/** The queue's driver gives these no code. */
const OUTAGE_MESSAGE = /^(Connection terminated|timeout exceeded when trying to connect)/;

/** Whether a query failed because Postgres could not be reached, and not for anything that it asked. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code = "", syscall } = error as NodeJS.ErrnoException;
  // Closing the pool is our own doing, whatever the state of its connections was.
  if (code === "CONNECTION_ENDED" || code === "CONNECTION_DESTROYED") return false;
  const hasNoSocket = code === "ENOENT" && syscall === "connect";
  return hasNoSocket || OUTAGE_CODE.test(code) || OUTAGE_MESSAGE.test(error.message) || isOutage(error.cause);
}

/**
 * Tries `work` until Postgres is there for it, the pool is closed, or `signal` aborts. A commit whose answer was
 * lost may have happened, so `work` must be safe to repeat.
 */
export async function throughOutage<Result>(
  work: () => PromiseLike<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  while (true) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
    }
    signal?.throwIfAborted();
    await sleep(TRY_AGAIN_MS);
  }
}
