import { eq } from "drizzle-orm";
import type { Queryable } from "#db/client.ts";
import { apiTokens, members } from "#db/schema/account.ts";
import { ACCOUNT_LIMITS } from "#lib/contracts/account.ts";
import { MeleeError } from "#lib/errors.ts";
import { recordAction } from "../../store/audit.ts";
import { lockOwnAccount } from "../accounts/lock-own.ts";
import { type Context, requireAdmin } from "../context.ts";
import { newSecret } from "./secret.ts";

/** Lets people, and scanners of leaked secrets, tell what the token is for. */
const PREFIX = "melee_";

type NewToken = { id: string; token: string };

/** Makes a token for the viewer. This is the only time that anyone sees it. */
export async function createToken(context: Context, { name }: { name: string }): Promise<NewToken> {
  return context.db.transaction(async (tx) => {
    const { id: memberId } = await lockOwnAccount(context, tx);
    if ((await tx.$count(apiTokens, eq(apiTokens.memberId, memberId))) >= ACCOUNT_LIMITS.tokens) {
      throw new MeleeError(
        "conflict",
        `You have ${ACCOUNT_LIMITS.tokens} tokens, the limit. Revoke one first.`,
      );
    }
    return storeToken(tx, memberId, name);
  });
}

/** Makes a token for anyone, and their account if need be. Without `admin`, an account keeps its role. */
export async function createTokenFor(
  context: Context,
  { email, name, admin }: { email: string; name: string; admin: boolean },
): Promise<string> {
  const maker = requireAdmin(context);
  const account = admin ? { email, role: "admin" as const } : { email };
  return context.db.transaction(async (tx) => {
    const [member] = await tx
      .insert(members)
      .values(account)
      .onConflictDoUpdate({ target: members.email, set: account })
      .returning();
    if (!member) throw new Error("An upsert returned no row.");
    if (member.suspendedAt) {
      throw new MeleeError("conflict", `${email} is suspended. Lift that at /admin/members first.`);
    }
    const detail = admin ? "The account was made an admin." : undefined;
    await recordAction(tx, maker, { action: "token.created", subject: email, detail });
    return (await storeToken(tx, member.id, name)).token;
  });
}

async function storeToken(db: Queryable, memberId: string, name: string): Promise<NewToken> {
  const { token, hash } = newSecret(PREFIX);
  const id = crypto.randomUUID();
  await db.insert(apiTokens).values({ id, memberId, name, hash });
  return { id, token };
}
