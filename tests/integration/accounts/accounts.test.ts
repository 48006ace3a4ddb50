import { eq } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { accountLinks, members, sessions } from "#db/schema/account.ts";
import { createAdminLink } from "#server/services/accounts/admin-link.ts";
import { changePassword } from "#server/services/accounts/change-password.ts";
import { createInvitation } from "#server/services/accounts/invite.ts";
import { listMembers } from "#server/services/accounts/list-members.ts";
import { createPasswordLink } from "#server/services/accounts/password-link.ts";
import { describeLink, redeemLink } from "#server/services/accounts/redeem-link.ts";
import { endSession, identifySession } from "#server/services/accounts/session.ts";
import { setRole } from "#server/services/accounts/set-role.ts";
import { signIn } from "#server/services/accounts/sign-in.ts";
import { addMember, signUp } from "#server/services/accounts/sign-up.ts";
import { OPERATOR } from "#server/services/context.ts";
import { createTokenFor } from "#server/services/tokens/create.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { createTestMember, givePassword } from "#tests/support/accounts.ts";
import { createTestRuntime } from "#tests/support/database.ts";

const email = "member@example.com";
const password = "a long password";

async function openArena(config?: object) {
  const runtime = await createTestRuntime({ config });
  const visitor = { ...runtime, viewer: null };
  return {
    runtime,
    visitor,
    operator: { ...runtime, viewer: OPERATOR },
    /** As signing up does, without the cost of a real hash. */
    async join(chosen = password) {
      await givePassword(runtime, { id: await addMember(runtime.db, { email }) }, chosen);
    },
    redeem: (path: string | null, credentials = { email, password }) =>
      redeemLink(visitor, { token: tokenOf(path), ...credentials }),
    async signInAs(credentials = { email, password }) {
      const id = await signIn(runtime, credentials);
      if (!id) throw new Error("The sign-in was refused.");
      return { id, viewer: () => identifySession(runtime, id) };
    },
  };
}

function tokenOf(path: string | null) {
  return String(path).replace("/welcome?token=", "");
}

describe("signing up and in", () => {
  it("makes a member, who signs in with that password alone", async () => {
    const { runtime, visitor, signInAs } = await openArena();
    await signUp(visitor, { email, password });

    expect(await (await signInAs()).viewer()).toMatchObject({ role: "member" });
    expect(await signIn(runtime, { email, password: "another password" })).toBeNull();
    expect(await signIn(runtime, { email: "nobody@example.com", password })).toBeNull();
  });

  it("does not hand over an account that was made for a token", async () => {
    const { runtime, visitor } = await openArena();
    const admin = await createTestMember(runtime, "admin");

    await expect(signUp(visitor, { email: admin.email, password })).rejects.toMatchObject({
      code: "conflict",
    });
    expect(await signIn(runtime, { email: admin.email, password })).toBeNull();
    expect(await signIn(runtime, { email: admin.email, password: "" })).toBeNull();
  });

  it("ends a session on signing out, and when it expires", async () => {
    const { runtime, join, signInAs } = await openArena();
    await join();
    const [first, second] = [await signInAs(), await signInAs()];

    await endSession(runtime, first.id);
    expect(await first.viewer()).toBeNull();
    expect(await second.viewer()).not.toBeNull();
    await runtime.db.update(sessions).set({ expiresAt: new Date(0) });
    expect(await second.viewer()).toBeNull();
  });

  it("changes a password only with the current one, and ends every session and link", async () => {
    const { runtime, visitor, operator, join, signInAs } = await openArena();
    await join();
    const session = await signInAs();
    const link = await createPasswordLink(operator, { email });
    const context = { ...runtime, viewer: await session.viewer() };

    await expect(changePassword(context, { current: "a guess", password: "a new password" })).rejects.toThrow(
      "not your current password",
    );
    await changePassword(context, { current: password, password: "a new password" });
    expect(await session.viewer()).toBeNull();
    expect(await describeLink(visitor, { token: tokenOf(link) })).toBeNull();
    expect(await signIn(runtime, { email, password })).toBeNull();
    expect(await signIn(runtime, { email, password: "a new password" })).not.toBeNull();
  });
});

describe("the first admin's link", () => {
  it("is offered until an admin can sign in, and is stored only as a hash", async () => {
    const { runtime, redeem, signInAs } = await openArena();
    await createTestMember(runtime, "admin");
    const link = await createAdminLink(runtime);
    expect(link).toMatch(/^\/welcome\?token=[\w-]{43}$/);
    expect(JSON.stringify(await runtime.db.select().from(accountLinks))).not.toContain(tokenOf(link));

    await redeem(link);
    expect(await (await signInAs()).viewer()).toMatchObject({ role: "admin" });
    expect(await createAdminLink(runtime)).toBeNull();
  });

  it("makes one admin when several links are used at once", async () => {
    const { runtime, redeem } = await openArena();
    const [first, second] = [await createAdminLink(runtime), await createAdminLink(runtime)];
    const uses = [first, first, second].map((link, n) =>
      redeem(link, { email: `${n}@example.com`, password }),
    );

    const outcomes = (await Promise.allSettled(uses)).map(({ status }) => status);
    expect(outcomes.sort()).toEqual(["fulfilled", "rejected", "rejected"]);
    expect(await runtime.db.$count(members)).toBe(1);
  });

  it("stops working once an admin has got a password another way", async () => {
    const { runtime, operator, redeem } = await openArena();
    const link = await createAdminLink(runtime);
    const admin = await createTestMember(runtime, "admin");
    await redeem(await createPasswordLink(operator, admin), { email: admin.email, password });

    await expect(redeem(link)).rejects.toMatchObject({ code: "not_found" });
  });

  it.each([
    { who: "the operator", theirPassword: password, token: "admin" },
    { who: "a stranger", theirPassword: "another password", token: "unauthenticated" },
  ])("takes over an account that $who signed up for, whose token is then $token", async (example) => {
    const { runtime, operator, join, redeem, signInAs } = await openArena();
    await join(example.theirPassword);
    const session = await signInAs({ email, password: example.theirPassword });
    const token = await createTokenFor(operator, { email, name: "earlier", admin: false });

    await redeem(await createAdminLink(runtime));
    expect(await session.viewer()).toBeNull();
    expect(
      await identifyBearer(runtime, token).then(
        ({ role }) => role,
        ({ code }) => code,
      ),
    ).toBe(example.token);
  });
});

describe("invitations and password links", () => {
  it("lets only the invited email join a members-only site, once", async () => {
    const { visitor, operator, redeem, signInAs } = await openArena({ site: { membersOnly: true } });
    await expect(signUp(visitor, { email, password })).rejects.toMatchObject({ code: "forbidden" });
    const link = await createInvitation(operator, { email });

    await expect(redeem(link, { email: "other@example.com", password })).rejects.toThrow(`is for ${email}`);
    await redeem(link);
    expect(await (await signInAs()).viewer()).toMatchObject({ role: "member" });
    await expect(redeem(link)).rejects.toMatchObject({ code: "not_found" });
    await expect(createInvitation(operator, { email })).rejects.toMatchObject({ code: "conflict" });
  });

  it("refuses a link that was replaced or has expired", async () => {
    const { runtime, operator, redeem } = await openArena();
    const replaced = await createInvitation(operator, { email });
    const link = await createInvitation(operator, { email });
    await expect(redeem(replaced)).rejects.toMatchObject({ code: "not_found" });

    await runtime.db.update(accountLinks).set({ expiresAt: new Date(0) });
    await expect(redeem(link)).rejects.toMatchObject({ code: "not_found" });
  });

  it("gives a token's account a password, and keeps the token unless asked not to", async () => {
    const { runtime, operator, redeem, signInAs } = await openArena();
    const member = await createTestMember(runtime);
    const credentials = { email: member.email, password };
    await redeem(await createPasswordLink(operator, member), credentials);

    expect(await (await signInAs(credentials)).viewer()).toEqual(await identifyBearer(runtime, member.token));

    const token = tokenOf(await createPasswordLink(operator, member));
    expect(await describeLink(operator, { token })).toMatchObject({ revokes: "if_asked" });
    await redeemLink(operator, { token, ...credentials, revoke: true });
    await expect(identifyBearer(runtime, member.token)).rejects.toMatchObject({ code: "unauthenticated" });
  });
});

describe("roles", () => {
  it("applies a promotion, a demotion and a deletion to a session at once", async () => {
    const { runtime, operator, join, signInAs } = await openArena();
    await givePassword(runtime, await createTestMember(runtime, "admin"), password);
    await join();
    const session = await signInAs();
    const id = String((await session.viewer())?.id);

    for (const role of ["admin", "member"] as const) {
      await setRole(operator, { id, role });
      expect(await session.viewer()).toEqual({ id, role });
    }
    await runtime.db.delete(members).where(eq(members.id, id));
    expect(await session.viewer()).toBeNull();
  });

  it("keeps the last admin who can sign in", async () => {
    const { runtime, operator } = await openArena();
    const { id, token } = await createTestMember(runtime, "admin");
    await givePassword(runtime, { id }, password);

    await expect(setRole(operator, { id, role: "member" })).rejects.toMatchObject({ code: "conflict" });
    expect(await identifyBearer(runtime, token)).toEqual({ id, role: "admin" });
  });

  it("leaves other people's accounts to admins", async () => {
    const { runtime } = await openArena();
    const { context, id, email: own } = await createTestMember(runtime);
    const attempts = await Promise.allSettled([
      setRole(context, { id, role: "admin" }),
      listMembers(context, { search: "" }),
      createInvitation(context, { email }),
      createPasswordLink(context, { email: own }),
      createTokenFor(context, { email: own, name: "mine", admin: true }),
    ]);
    expect(attempts).toMatchObject(Array(5).fill({ reason: { code: "forbidden" } }));
  });

  it("lists admins first, and searches emails as plain text", async () => {
    const { runtime, operator } = await openArena();
    const admin = await createTestMember(runtime, "admin");
    await createTestMember(runtime);

    expect(await listMembers(operator, { search: "" })).toMatchObject({
      total: 2,
      members: [{ email: admin.email, hasPassword: false }, { role: "member" }],
    });
    expect((await listMembers(operator, { search: "admin-" })).total).toBe(1);
    expect((await listMembers(operator, { search: "%" })).total).toBe(0);
  });
});
