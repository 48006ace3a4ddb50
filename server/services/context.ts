import { MeleeError } from "#lib/errors.ts";
import type { Runtime } from "./runtime.ts";

/** Who is asking. The `id` is `null` for the operator at the command line, who needs no account. */
export type Viewer = { id: string | null; role: "member" | "admin" };

export const OPERATOR: Viewer = { id: null, role: "admin" };

/** What every use case is given. A `null` viewer is a visitor. */
export type Context = Runtime & {
  viewer: Viewer | null;
  /** The address that a request came from, for rate limits. Commands and workers have none, and are not limited. */
  client?: string;
  /** The session that the request's cookie names, if any. */
  sessionId?: string;
  /** The API token that the request bears, if any. It counts before the cookie. */
  bearer?: string;
};

export function requireMember({ viewer }: Context): Viewer {
  if (!viewer) throw new MeleeError("unauthenticated", "Sign in, or send an API token, to do this.");
  return viewer;
}

export function requireAdmin(context: Context): Viewer {
  const viewer = requireMember(context);
  if (viewer.role !== "admin") throw new MeleeError("forbidden", "Only an admin can do this.");
  return viewer;
}

/** Reading needs no account, unless the site is for members only. */
export function requireReader(context: Context): void {
  if (context.config.site.membersOnly) requireMember(context);
}
