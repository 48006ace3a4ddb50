import { type DestinationStream, type Logger, pino } from "pino";
import { currentRequestId } from "./current-request.ts";
import type { Env } from "./env.ts";

const MOST_CAUSES = 4;

type LoggedError = { type: string; message: string; stack?: string; code?: unknown; cause?: LoggedError };

/** One JSON line for each entry. One that is written during a request carries that request's id. */
export function createLog(level: Env["logLevel"], destination: DestinationStream = process.stderr): Logger {
  const serializers = { err: loggedError, cause: loggedError };
  return pino(
    { level, base: null, serializers, mixin: () => ({ requestId: currentRequestId() }) },
    destination,
  );
}

/** Only these fields are kept. Libraries hang a query's values, a request's body and its headers on their errors. */
function loggedError(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error, message: String(error) };
  const { cause, code, query, params } = error as Error & Record<string, unknown>;
  // Drizzle also puts the values in its message, and so in the stack.
  const message = params && typeof query === "string" ? `Failed query: ${query}` : error.message;
  return {
    type: error.name,
    message,
    stack: error.stack?.replace(error.message, () => message),
    code,
    cause: cause === undefined || depth >= MOST_CAUSES ? undefined : loggedError(cause, depth + 1),
  };
}
