import { notFound, redirect } from "next/navigation";
import { waitPath } from "#lib/display/wait.ts";
import { isMeleeError } from "#lib/errors.ts";

export function signInPath(next: string): string {
  return `/sign-in?${new URLSearchParams({ next })}`;
}

/** Runs a page's service call. A refusal becomes a 404, or a sign-in or a wait that leads back to `path`. */
export async function loadPage<Result>(path: string, load: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await load();
  } catch (error) {
    if (!isMeleeError(error)) throw error;
    if (error.code === "unauthenticated") redirect(signInPath(path));
    if (error.retryAfterSeconds) redirect(waitPath(error.retryAfterSeconds, path));
    if (["not_found", "forbidden", "bad_input"].includes(error.code)) notFound();
    throw error;
  }
}
