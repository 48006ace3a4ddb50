import { eq } from "drizzle-orm";
import { apiTokens, members } from "#db/schema/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { refuseIfSuspended } from "../accounts/member.ts";
import type { Viewer } from "../context.ts";
import type { Runtime } from "../runtime.ts";
import { hashSecret } from "./secret.ts";

/** "Last used" is this coarse, so that a busy token does not turn every read into a write. */
const LAST_USED_STEP_MS = 60_000;

export async function identifyBearer({ db }: Runtime, token: string): Promise<Viewer> {
  const isToken = eq(apiTokens.hash, hashSecret(token));
  const [found] = await db
    .select({
      id: members.id,
      role: members.role,
      suspendedFor: members.suspendedFor,
      lastUsedAt: apiTokens.lastUsedAt,
    })
    .from(apiTokens)
    .innerJoin(members, eq(members.id, apiTokens.memberId))
    .where(isToken);
  if (!found) {
    throw new MeleeError(
      "unauthenticated",
      "That API token is unknown or revoked. Make a new one at /account.",
    );
  }

  refuseIfSuspended(found);

  const { id, role, lastUsedAt } = found;
  if (!lastUsedAt || Date.now() - lastUsedAt.getTime() > LAST_USED_STEP_MS) {
    await db.update(apiTokens).set({ lastUsedAt: new Date() }).where(isToken);
  }
  return { id, role };
}
