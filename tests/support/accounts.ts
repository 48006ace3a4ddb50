import { scryptSync } from "node:crypto";
import { eq } from "drizzle-orm";
import { members } from "#db/schema/account.ts";
import type { Role } from "#lib/contracts/account.ts";
import { type Context, OPERATOR } from "#server/services/context.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { createTokenFor } from "#server/services/tokens/create.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";

/** A new account with an API token, and the context that services get when it calls them. */
export async function createTestMember(runtime: Runtime, role: Role = "member") {
  const email = `${role}-${crypto.randomUUID().slice(0, 8)}@example.com`;
  const token = await createTokenFor(
    { ...runtime, viewer: OPERATOR },
    { email, name: "test", admin: role === "admin" },
  );
  const viewer = await identifyBearer(runtime, token);
  const context: Context = { ...runtime, viewer };
  return { id: String(viewer.id), email, token, context, headers: { authorization: `Bearer ${token}` } };
}

/** Gives a member a password whose hash states a tiny cost, so that checking it takes no time. */
export async function givePassword({ db }: Runtime, { id }: { id: string }, password: string) {
  const key = scryptSync(password, "", 32, { N: 16, r: 1, p: 1 }).toString("base64url");
  await db
    .update(members)
    .set({ passwordHash: ["scrypt", 4, 1, 1, "", key].join("$") })
    .where(eq(members.id, id));
}
