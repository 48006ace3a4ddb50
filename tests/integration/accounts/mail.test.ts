import { eq, sql } from "drizzle-orm";
import { beforeEach, describe, expect, it } from "vitest";
import { accountLinks, identities, members } from "#db/schema/account.ts";
import { mailSchema } from "#lib/contracts/mail.ts";
import { changePassword } from "#server/services/accounts/change-password.ts";
import { requestConfirmation } from "#server/services/accounts/confirm-email.ts";
import { sendInvitation } from "#server/services/accounts/invite.ts";
import { findAccount } from "#server/services/accounts/member.ts";
import { describeLink, redeemLink } from "#server/services/accounts/redeem-link.ts";
import { requestReset } from "#server/services/accounts/reset.ts";
import { identifySession, startSession } from "#server/services/accounts/session.ts";
import { signIn } from "#server/services/accounts/sign-in.ts";
import { signUp } from "#server/services/accounts/sign-up.ts";
import { OPERATOR } from "#server/services/context.ts";
import { checkAccounts } from "#server/services/doctor/accounts.ts";
import { sendTestMail } from "#server/services/mail/send.ts";
import { createToken } from "#server/services/tokens/create.ts";
import { identifyBearer } from "#server/services/tokens/identify.ts";
import { createTestMember, givePassword } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { startMailServer } from "#tests/support/mail-server.ts";
import { freePort } from "#tests/support/ports.ts";

const SITE = "http://localhost:4000";
const OLD_PASSWORD = "the old password";
const password = "a long password";

const mail = await startMailServer();
afterwards(mail.close);
const runtime = await createTestRuntime({
  variables: { ...mail.variables, MELEE_URL: SITE, MELEE_LOG: "error" },
});
const { db, config } = runtime;
const visitor = { ...runtime, viewer: null };
const operator = { ...runtime, viewer: OPERATOR };

function setMail(changes: object = {}) {
  config.mail = mailSchema.parse({ ...mail.config, ...changes });
}

beforeEach(() => {
  setMail();
  config.site.signUp = undefined;
  config.signIn.domains = [];
  config.rateLimits = {};
});

const tokenOf = (link: string) => String(new URL(link, SITE).searchParams.get("token"));

function follow(email: string, chosen = password, link = mail.lastTo(email).link) {
  return redeemLink(visitor, { token: tokenOf(link), email, password: chosen });
}

function resetKeepingWaysIn(email: string) {
  return redeemLink(visitor, { token: tokenOf(mail.lastTo(email).link), email, password, revoke: false });
}

/** Someone who signed up before the arena had mail, with every way in that there is. */
async function earlierMember() {
  const member = await createTestMember(runtime);
  await givePassword(runtime, member, OLD_PASSWORD);
  await db.insert(identities).values({ issuer: "x", subject: member.id, memberId: member.id, label: "x" });
  const sessionId = await startSession(db, member.id);
  const waysIn = async () => ({
    session: (await identifySession(runtime, sessionId)) !== null,
    token: await identifyBearer(runtime, member.token).then(Boolean, () => false),
    service: (await db.$count(identities, eq(identities.memberId, member.id))) > 0,
  });
  return { ...member, sessionId, waysIn };
}

describe("signing up by mail", () => {
  it("makes no account until the link is used, and then with the password of whoever opened it", async () => {
    const email = "owner@example.com";
    await signUp(visitor, { email, password: "a stranger's password" });
    expect(await findAccount(db, email)).toBeUndefined();
    const { link, ...letter } = mail.lastTo(email);
    expect(letter).toMatchObject({
      to: [email],
      overTls: true,
      subject: "Melee: Confirm your email to join",
    });
    expect(link).toMatch(/^http:\/\/localhost:4000\/welcome\?token=[\w-]{43}$/);
    expect(JSON.stringify(await db.select().from(accountLinks))).not.toContain(tokenOf(link));

    await signUp(visitor, { email });
    await follow(email, password, link);
    expect((await findAccount(db, email))?.confirmedAt).toBeInstanceOf(Date);
    expect(await signIn(visitor, { email, password })).not.toBeNull();
    await expect(follow(email, password, link)).rejects.toMatchObject({ code: "not_found" });
    await expect(follow(email)).rejects.toMatchObject({ code: "not_found" });
  });

  it("tells only the mailbox whether an address has an account", async () => {
    const { email } = await earlierMember();
    const unknown = "unknown@example.com";
    const subjects = [];
    for (const ask of [signUp, requestReset]) {
      for (const address of [email, unknown]) {
        await expect(ask(visitor, { email: address })).resolves.toBeUndefined();
        subjects.push(mail.lastTo(address).subject);
      }
    }
    expect(subjects.join()).toMatch(/account already.*to join.*new password.*no account/);
  });

  it("refuses a link once sign-up is no longer open", async () => {
    const email = "late@example.com";
    await signUp(visitor, { email });
    config.site.signUp = "invite";
    await expect(follow(email)).rejects.toThrow("by invitation");
    await expect(signUp(visitor, { email })).rejects.toThrow("by invitation");
  });

  it("sends nothing to an address at an allowed domain that a mail server might route out of it", async () => {
    config.signIn.domains = ["team.example"];
    for (const name of ["me%example.com", "example.com!me", "=?utf-8?q?me=40example.com=3e?="]) {
      await expect(signUp(visitor, { email: `${name}@team.example` })).rejects.toThrow("Only addresses at");
    }
    await signUp(visitor, { email: "o'neil+arena@team.example" });
    expect(mail.lastTo("o'neil+arena@team.example").link).not.toBe("");
  });

  it("mails an invitation, which nobody can void by asking for mail", async () => {
    const email = "guest@example.com";
    const { path, failure } = await sendInvitation(operator, { email });
    expect([mail.lastTo(email).link, failure]).toEqual([SITE + path, null]);
    await signUp(visitor, { email });
    expect(await describeLink(visitor, { token: tokenOf(path) })).toMatchObject({ kind: "invitation" });
  });
});

describe("a reset", () => {
  it("leaves nothing to whoever signed up with the address before it was checked", async () => {
    const { email, waysIn } = await earlierMember();
    await requestReset(visitor, { email });
    expect(await describeLink(visitor, { token: tokenOf(mail.lastTo(email).link) })).toMatchObject({
      revokes: "always",
    });
    expect(await waysIn()).toEqual({ session: true, token: true, service: true });

    await resetKeepingWaysIn(email);
    expect(await waysIn()).toEqual({ session: false, token: false, service: false });
    expect(await signIn(visitor, { email, password: OLD_PASSWORD })).toBeNull();
  });

  it("takes a confirmed member's tokens and services too, unless they choose to keep them", async () => {
    const { email, context, waysIn } = await earlierMember();
    await requestConfirmation(context);
    await expect(follow(email, "not its password")).rejects.toThrow("not this account's password");
    await follow(email, OLD_PASSWORD);
    expect(await waysIn()).toEqual({ session: true, token: true, service: true });

    await requestReset(visitor, { email });
    await resetKeepingWaysIn(email);
    expect(await waysIn()).toEqual({ session: false, token: true, service: true });

    await requestReset(visitor, { email });
    await follow(email);
    expect(await waysIn()).toEqual({ session: false, token: false, service: false });
  });

  it("lets no request that was in flight leave a new token behind", async () => {
    const { email, context, sessionId, token } = await earlierMember();
    await requestReset(visitor, { email });
    await follow(email);

    for (const credential of [{ sessionId }, { bearer: token }]) {
      await expect(createToken({ ...context, ...credential }, { name: "late" })).rejects.toMatchObject({
        code: "unauthenticated",
      });
    }
  });

  it("is not undone by a change that had checked the old password", async () => {
    const { id, context } = await earlierMember();
    const isTheirs = eq(members.id, id);
    const waiting = sql`select pid from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`;

    const { change } = await db.transaction(async (reset) => {
      await reset.update(members).set({ passwordHash: "the owner's" }).where(isTheirs);
      const change = changePassword(context, { current: OLD_PASSWORD, password }).catch((error) => error);
      await expect.poll(async () => (await reset.execute(waiting)).length, { timeout: 30_000 }).toBe(1);
      return { change };
    });
    expect(await change).toMatchObject({ code: "conflict" });
    expect(await db.select().from(members).where(isTheirs)).toMatchObject([{ passwordHash: "the owner's" }]);
  });

  it("works for an hour", async () => {
    const { email } = await earlierMember();
    const before = Date.now();
    await requestReset(visitor, { email });
    const isTheirs = eq(accountLinks.email, email);
    const [stored] = await db.select().from(accountLinks).where(isTheirs);
    expect(Number(stored?.expiresAt) - 3_600_000).toSatisfy((made) => made >= before && made <= Date.now());

    await db
      .update(accountLinks)
      .set({ expiresAt: new Date(0) })
      .where(isTheirs);
    await expect(follow(email)).rejects.toMatchObject({ code: "not_found" });
  });

  it("does not hand over an account that was made for a token", async () => {
    const { email } = await createTestMember(runtime, "admin");
    for (const ask of [signUp, requestReset]) {
      await ask(visitor, { email });
      expect(mail.lastTo(email)).toMatchObject({ subject: "Melee: Ask an admin for a password", link: "" });
    }
  });

  it("says whom to ask where there is no mail", async () => {
    config.mail = undefined;
    await expect(requestReset(visitor, { email: "a@example.com" })).rejects.toThrow(
      "An admin can give you a link",
    );
  });
});

describe("limits on mail", () => {
  it("counts by mailbox, with its +tags as one other, and by the address that asks", async () => {
    config.rateLimits = { mailTo: { count: 1 }, mail: { count: 2 } };
    const ask = (client: string, email: string) => requestReset({ ...visitor, client }, { email });
    const sentBefore = mail.inbox.length;

    await ask("192.0.2.1", "target+some@example.com");
    await expect(ask("192.0.2.2", "target+more@example.com")).rejects.toThrow("emails to that address");
    await ask("192.0.2.1", "target@example.com");
    await expect(ask("192.0.2.1", "third@example.com")).rejects.toThrow("asked for from your address");
    expect(mail.inbox.length - sentBefore).toBe(2);
  });
});

describe("a mail server that fails", () => {
  it("loses nothing while it is down, and tells only an admin the cause", async () => {
    const email = "patient@example.com";
    const asker = { ...visitor, client: "192.0.2.3" };
    config.rateLimits = { mailTo: { count: 1 } };
    setMail({ port: await freePort() });

    const refusal = await signUp(asker, { email }).catch((error) => error);
    expect(refusal).toMatchObject({ code: "unavailable", message: expect.stringContaining("Try again") });
    expect(refusal.message).not.toContain("127.0.0.1");
    const { path, failure } = await sendInvitation(operator, { email: "by-hand@example.com" });
    expect(failure).toContain("ECONNREFUSED");
    expect(await describeLink(visitor, { token: tokenOf(path) })).not.toBeNull();

    setMail();
    await signUp(asker, { email });
    expect(mail.lastTo(email).link).not.toBe("");
    expect(await db.$count(members, eq(members.email, email))).toBe(0);
  });

  it("says when it will not take an address", async () => {
    await expect(signUp(visitor, { email: "nobody@example.com" })).rejects.toThrow(
      "would not take that address",
    );
  });

  it("is never given the password in clear", async () => {
    const plain = await startMailServer({ disabledCommands: ["STARTTLS"], allowInsecureAuth: true });
    afterwards(plain.close);
    const test = () => sendTestMail(operator, { email: "a@example.com" });
    setMail(plain.config);
    await expect(test()).rejects.toThrow("STARTTLS");
    expect(plain.logins).toEqual([]);

    setMail({ ...plain.config, security: "none" });
    await test();
    expect(plain.inbox).toMatchObject([{ overTls: false }]);
    expect(() => setMail({ host: "smtp.example.com", security: "none" })).toThrow("in clear");
  });
});

describe("melee doctor", () => {
  it("passes a server that speaks TLS from the start, and sends nothing", async () => {
    const secure = await startMailServer({ secure: true });
    afterwards(secure.close);
    setMail({ ...secure.config, security: "tls" });
    expect(await checkAccounts(runtime.env, config)).toMatchObject([{ name: "Mail", status: "ok" }]);
    expect([secure.logins, secure.inbox]).toEqual([["arena"], []]);
  });

  it.each([
    { cause: "self-signed certificate", mail: { caFile: undefined } },
    { cause: "mail.caFile cannot be read", mail: { caFile: "missing.pem" } },
    { cause: "Wrong user or password", mail: { user: "another" } },
    { cause: "UNSET, which mail.passwordEnv names, is not set", mail: { passwordEnv: "UNSET" } },
    { cause: "MELEE_URL is not set", env: { siteUrl: undefined } },
  ])("and a test mail both say: $cause", async ({ cause, ...broken }) => {
    setMail(broken.mail);
    const env = { ...runtime.env, ...broken.env };
    expect(await checkAccounts(env, config)).toMatchObject([
      { status: "problem", detail: expect.stringContaining(cause) },
    ]);
    await expect(sendTestMail({ ...operator, env }, { email: "a@example.com" })).rejects.toThrow(cause);
  });
});
