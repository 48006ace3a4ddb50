import { eq } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { identities, sessions } from "#db/schema/account.ts";
import { signInConfigSchema } from "#lib/contracts/sign-in.ts";
import { createAdminLink } from "#server/services/accounts/admin-link.ts";
import { changePassword } from "#server/services/accounts/change-password.ts";
import { deleteAccount } from "#server/services/accounts/delete.ts";
import { linkIdentity, readWaysIn, unlinkIdentity } from "#server/services/accounts/identities.ts";
import { createInvitation } from "#server/services/accounts/invite.ts";
import { currentMember, findAccount } from "#server/services/accounts/member.ts";
import { createPasswordLink } from "#server/services/accounts/password-link.ts";
import { redeemLink } from "#server/services/accounts/redeem-link.ts";
import { identifySession, SESSION_SECONDS, startSession } from "#server/services/accounts/session.ts";
import { setRole } from "#server/services/accounts/set-role.ts";
import { offeredServices } from "#server/services/accounts/sign-in-services.ts";
import { signInThrough } from "#server/services/accounts/sign-in-through.ts";
import { signUp } from "#server/services/accounts/sign-up.ts";
import { suspendMember } from "#server/services/accounts/suspend.ts";
import { OPERATOR } from "#server/services/context.ts";
import { checkAccounts } from "#server/services/doctor/accounts.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { readRefusal, refusalPath } from "#server/site/sign-in-refusal.ts";
import { createTestMember, givePassword } from "#tests/support/accounts.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { freePort } from "#tests/support/ports.ts";
import { CLIENT_CONFIG, CLIENT_VARIABLES } from "#tests/support/sign-in-services.ts";

const password = "a long password";
const absent = `http://127.0.0.1:${await freePort()}`;
const signIn = {
  github: { ...CLIENT_CONFIG, baseUrl: `${absent}/github` },
  oidc: { ...CLIENT_CONFIG, issuer: absent, name: "Work" },
};
const runtime = await createTestRuntime({ config: { signIn }, variables: CLIENT_VARIABLES });
const { db, config } = runtime;
const visitor = { ...runtime, viewer: null };
const operator = { ...runtime, viewer: OPERATOR };
const [github, oidc] = offeredServices(runtime);

beforeEach(() => {
  config.site.signUp = undefined;
  config.signIn.domains = [];
});

function person(...emails: string[]) {
  const subject = crypto.randomUUID();
  return { subject, label: subject, emails: emails.length > 0 ? emails : [`${subject}@example.com`] };
}

async function browserOf(sessionId: string) {
  return { ...runtime, sessionId, viewer: await identifySession(runtime, sessionId) };
}

const enter = async (profile: ReturnType<typeof person>, service = oidc) =>
  browserOf(await signInThrough(visitor, service, profile));

const tokenOf = (path: string) => path.replace("/welcome?token=", "");

describe("signing in through a service", () => {
  it("knows a member by issuer and subject, whatever becomes of their email", async () => {
    const profile = person();
    const { viewer } = await enter(profile);
    expect((await enter({ ...profile, emails: [] })).viewer).toEqual(viewer);
    expect((await enter({ ...profile, emails: ["namesake@example.com"] }, github)).viewer).not.toEqual(
      viewer,
    );
  });

  it("makes no account without a verified address", async () => {
    await expect(enter({ ...person(), emails: [] })).rejects.toThrow(
      "No verified email address came from Work",
    );
  });

  it("never opens an account because its address matches", async () => {
    const squatter = await createTestMember(runtime);
    const owner = person("spare@example.com", squatter.email);
    await expect(enter(owner)).rejects.toThrow(`${squatter.email} has an account here already`);
    expect(await db.$count(identities, eq(identities.subject, owner.subject))).toBe(0);
  });

  it("leaves nothing to a stranger when an admin's link hands their account to the address's owner", async () => {
    const { id, email, token } = await createTestMember(runtime);
    await givePassword(runtime, { id }, "a stranger's password");
    const stranger = person(email);
    await linkIdentity(await browserOf(await startSession(db, id)), oidc, stranger);

    await redeemLink(visitor, {
      token: tokenOf(await createPasswordLink(operator, { email })),
      email,
      password,
    });
    await expect(enter(stranger)).rejects.toMatchObject({ code: "conflict" });
    await expect(identifyBearer(runtime, token)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  it("tells a suspended member why, even under a new address", async () => {
    const profile = person();
    const { viewer } = await enter(profile);
    await suspendMember(operator, { id: String(viewer?.id), reason: "Spam." });
    await expect(enter({ ...profile, emails: ["fresh@example.com"] })).rejects.toThrow("this reason: Spam.");
  });
});

describe("who can join", () => {
  it("by invitation, is whoever a service or the link shows to be invited", async () => {
    config.site.signUp = "invite";
    const email = "invited@example.com";
    await expect(enter(person(email))).rejects.toThrow("by invitation");
    await expect(signUp(visitor, { email, password })).rejects.toThrow("by invitation");

    const token = tokenOf(await createInvitation(operator, { email }));
    expect(await currentMember(await enter(person("home@example.com", email)))).toMatchObject({ email });
    await expect(redeemLink(visitor, { token, email, password })).rejects.toMatchObject({
      code: "not_found",
    });
  });

  it("when closed, is nobody new, even with an invitation", async () => {
    const [member, email] = [person(), "too-late@example.com"];
    await enter(member);
    const token = tokenOf(await createInvitation(operator, { email }));
    config.site.signUp = "closed";

    for (const attempt of [
      () => enter(person(email)),
      () => signUp(visitor, { email, password }),
      () => redeemLink(visitor, { token, email, password }),
      () => createInvitation(operator, { email }),
    ]) {
      await expect(attempt()).rejects.toThrow("closed");
    }
    expect((await enter(member)).viewer).not.toBeNull();
  });

  it("with allowed domains, is whoever has a verified address at one, or is invited", async () => {
    config.signIn.domains = ["team.example"];
    for (const email of ["a@example.com", "a@not-team.example", "a@team.example.com", "a@sub.team.example"]) {
      await expect(enter(person(email))).rejects.toThrow("Only addresses at team.example");
    }
    await expect(signUp(visitor, { email: "typed@team.example", password })).rejects.toThrow("cannot check");

    const colleague = await enter(person("b@example.com", "b@team.example"));
    expect(await currentMember(colleague)).toMatchObject({ email: "b@team.example" });
    await createInvitation(operator, { email: "friend@example.com" });
    expect((await enter(person("friend@example.com"))).viewer).not.toBeNull();
  });
});

describe("a member with no password", () => {
  it("links and unlinks services, and keeps one way in", async () => {
    const browser = await enter(person());
    const [second, taken] = [person(), person()];
    await enter(taken, github);
    await expect(linkIdentity(browser, github, taken)).rejects.toThrow("linked to another account");
    await linkIdentity(browser, github, second);
    await expect(linkIdentity(browser, github, person())).rejects.toThrow("Unlink that first");
    expect((await enter(second, github)).viewer).toEqual(browser.viewer);

    const unlinks = (["oidc", "github"] as const).map((service) => unlinkIdentity(browser, { service }));
    const outcomes = (await Promise.allSettled(unlinks)).map(({ status }) => status);
    expect(outcomes.sort()).toEqual(["fulfilled", "rejected"]);
    expect((await readWaysIn(browser)).services.filter(({ linkedAs }) => linkedAs)).toHaveLength(1);
  });

  it("needs a recent sign-in, which a token or another's cookie is not, for what a password would guard", async () => {
    const profile = person();
    const stale = await enter(profile);
    const expiresAt = new Date(Date.now() + (SESSION_SECONDS - 16 * 60) * 1000);
    await db.update(sessions).set({ expiresAt }).where(eq(sessions.id, stale.sessionId));
    const anothers = (await enter(person())).sessionId;

    for (const context of [stale, { ...stale, sessionId: undefined }, { ...stale, sessionId: anothers }]) {
      await expect(changePassword(context, { password })).rejects.toThrow("Sign in again");
      await expect(deleteAccount(context, {})).rejects.toThrow("Sign in again");
      await expect(linkIdentity(context, github, person())).rejects.toThrow("Sign in again");
      await expect(unlinkIdentity(context, { service: "oidc" })).rejects.toThrow("Sign in again");
    }
    await deleteAccount(await enter(profile), {});
    expect(await findAccount(db, String(profile.emails[0]))).toBeUndefined();
  });

  it("can set one, which is then asked for", async () => {
    const profile = person();
    await changePassword(await enter(profile), { password });
    await expect(deleteAccount(await enter(profile), {})).rejects.toThrow("not your password");
  });

  it("counts as an admin who can sign in", async () => {
    expect(await createAdminLink(runtime)).not.toBeNull();
    await setRole(operator, { id: String((await enter(person())).viewer?.id), role: "admin" });
    expect(await createAdminLink(runtime)).toBeNull();
  });
});

it("shows a refusal's words only if this arena sealed them", async () => {
  const sealed = (await refusalPath(runtime, "Our own words.")).replace("/sign-in?error=", "");
  expect(await readRefusal(runtime, sealed)).toBe("Our own words.");
  expect(await readRefusal({ ...runtime, secret: "another secret" }, sealed)).toContain("did not finish");
  expect(await readRefusal(runtime, "Call this number.")).toContain("did not finish");
});

it("has melee doctor name a missing secret and a provider that is down", async () => {
  const declared = signInConfigSchema.parse({
    ...signIn,
    github: { ...signIn.github, clientSecretEnv: "UNSET" },
  });
  const broken = { ...config, signIn: declared };
  expect(await checkAccounts(runtime.env, broken)).toMatchObject([
    { name: "Sign-in: github", status: "problem", detail: expect.stringContaining("UNSET is not set") },
    { name: "Sign-in: oidc", status: "problem", detail: expect.stringContaining("ECONNREFUSED") },
  ]);
  expect(offeredServices({ ...runtime, config: broken })).toMatchObject([{ id: "oidc" }]);
});
