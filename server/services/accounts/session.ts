import { and, eq, gt, lt } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { members, sessions } from "#db/schema/account.ts";
import { RECENT_SIGN_IN_MINUTES } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { deriveKey } from "../../store/secret.ts";
import type { Context, Viewer } from "../context.ts";
import type { Runtime } from "../runtime.ts";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** Seals a session's id for the browser to keep. */
export function sealingKey({ secret }: Runtime): string {
  return deriveKey(secret, "session cookie").toString("base64url");
}

/** Tells one arena's sessions from another's, and gives nothing away. */
export function arenaMark({ secret }: Runtime): string {
  return deriveKey(secret, "cookie name").toString("hex", 0, 4);
}

/** Gives the new session's id. The caller has checked who this is. */
export async function startSession(db: Queryable, memberId: string): Promise<string> {
  const id = crypto.randomUUID();
  await db.delete(sessions).where(and(eq(sessions.memberId, memberId), lt(sessions.expiresAt, new Date())));
  await db
    .insert(sessions)
    .values({ id, memberId, expiresAt: new Date(Date.now() + SESSION_SECONDS * 1000) });
  return id;
}

/** The role is read every time, so a member who is demoted or deleted loses access at once. */
export async function identifySession({ db }: Runtime, id: string): Promise<Viewer | null> {
  const [viewer] = await db
    .select({ id: members.id, role: members.role })
    .from(sessions)
    .innerJoin(members, eq(members.id, sessions.memberId))
    .where(and(eq(sessions.id, id), gt(sessions.expiresAt, new Date())));
  return viewer ?? null;
}

/** An API token never has. Sessions are not extended, so when one ends says when it began. */
export async function signedInRecently({ viewer, sessionId }: Context, db: Queryable): Promise<boolean> {
  if (!viewer?.id || !sessionId) return false;
  const earliestEnd = new Date(Date.now() + (SESSION_SECONDS - RECENT_SIGN_IN_MINUTES * 60) * 1000);
  const isOwn = and(eq(sessions.id, sessionId), eq(sessions.memberId, viewer.id));
  return (await db.$count(sessions, and(isOwn, gt(sessions.expiresAt, earliestEnd)))) > 0;
}

export async function requireRecentSignIn(context: Context, db: Queryable): Promise<void> {
  if (await signedInRecently(context, db)) return;
  throw new MeleeError(
    "bad_input",
    `This needs a sign-in from the last ${RECENT_SIGN_IN_MINUTES} minutes. Sign in again first.`,
  );
}

export async function endSession({ db }: Runtime, id: string): Promise<void> {
  await db.delete(sessions).where(eq(sessions.id, id));
}
