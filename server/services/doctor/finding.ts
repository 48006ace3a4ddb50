import { isMeleeError, messageOf } from "#lib/errors.ts";

/** A `problem` keeps battles, or something that the operator has set up, from working. A `note` does not. */
export type Finding = { name: string; detail: string } & (
  | { status: "ok"; fix: null }
  | { status: "note" | "problem"; fix: string }
);

const ENDS_WITH_ADVICE = /^(.*)(?:(?<=\.) |\n)([A-Z][^\n]*\.)$/s;

export function ok(name: string, detail: string): Finding {
  return { name, status: "ok", detail, fix: null };
}

export function note(name: string, detail: string, fix: string): Finding {
  return { name, status: "note", detail, fix };
}

export function problem(name: string, detail: string, fix: string): Finding {
  return { name, status: "problem", detail, fix };
}

/** A `MeleeError` of several sentences ends with what to do, which then stands in for `fix`. */
export function failure(name: string, error: unknown, fix: string): Finding {
  const [, detail, advice] = (isMeleeError(error) && ENDS_WITH_ADVICE.exec(error.message)) || [];
  return problem(name, detail ?? messageOf(error), advice ?? fix);
}
