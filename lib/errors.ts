/** Every refusal that a person may see. Front doors translate the code, once, at the edge. */
export const ERROR_CODES = {
  bad_input: { status: 400, exit: 2 },
  unauthenticated: { status: 401, exit: 2 },
  forbidden: { status: 403, exit: 2 },
  not_found: { status: 404, exit: 2 },
  conflict: { status: 409, exit: 2 },
  removed: { status: 410, exit: 2 },
  cap_reached: { status: 429, exit: 1 },
  rate_limited: { status: 429, exit: 1 },
  unavailable: { status: 503, exit: 1 },
  storage_full: { status: 507, exit: 1 },
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

/** An error whose message is written for people: what happened, to which thing, and what to do next. */
export class MeleeError extends Error {
  override readonly name = "MeleeError";
  readonly code: ErrorCode;
  /** For `rate_limited`: when the same request would be let through. */
  readonly retryAfterSeconds?: number;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { retryAfterSeconds?: number }) {
    super(message, options);
    this.code = code;
    this.retryAfterSeconds = options?.retryAfterSeconds;
  }
}

/** The site and the worker load separate copies of this module, so `instanceof` would miss. */
export function isMeleeError(error: unknown): error is MeleeError {
  return error instanceof Error && error.name === "MeleeError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The header that goes with a rate limit's refusal. Any other error has none. */
export function retryAfter(error: unknown): Record<string, string> {
  const seconds = isMeleeError(error) ? error.retryAfterSeconds : undefined;
  return seconds === undefined ? {} : { "retry-after": String(seconds) };
}
