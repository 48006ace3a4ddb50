import { sql } from "drizzle-orm";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { knownClients, openStreams, rateLimits } from "#db/schema/rate-limit.ts";
import { answerRest } from "#server/rest/router.ts";
import { limitGuesses, trustClient } from "#server/services/accounts/guesses.ts";
import { type Context, OPERATOR } from "#server/services/context.ts";
import { takeTurn } from "#server/services/rate-limit.ts";
import { connectRuntime } from "#server/services/runtime.ts";
import { KEEP_ALIVE_MS } from "#server/site/keep-alive.ts";
import { renewStreams } from "#server/store/open-streams.ts";
import { sweepRateLimits } from "#server/store/rate-limits.ts";
import { answerTrpc } from "#server/trpc/answer.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { record, resultOf, times } from "#tests/support/results.ts";
import { say } from "#tests/support/scripted-provider.ts";

const { runtime, member, submit } = await startArena({ a: say("A"), b: say("B") }, { concurrency: 0 });
const { db, config } = runtime;
const admin = await createTestMember(runtime, "admin");
const otherServer = { ...(await connectRuntime(runtime.env, runtime.databaseUrl)), config };
afterwards(otherServer.close);

/** So long that no turn comes back while a test runs. */
const DAY = 86_400;
const PATIENTLY = { timeout: 30_000 };

const from = (client: string, viewer: Context["viewer"] = null): Context => ({ ...runtime, viewer, client });
const stranger = from("203.0.113.7");
const remoteMember = from("203.0.113.8", member.context.viewer);

const rest = (context: Context, path: string, init?: RequestInit) =>
  answerRest(new Request(`http://arena.test/api/v1${path}`, init), async () => context);
const trpc = (context: Context, path: string, init?: RequestInit) =>
  answerTrpc(new Request(`http://arena.test/api/trpc/${path}`, init), async () => context);
const post = (body: unknown) => ({
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify(body),
});

async function passing(count: number, attempt: (index: number) => Promise<unknown>) {
  const results = await Promise.allSettled(times(count, attempt));
  for (const result of results) {
    if (result.status === "rejected") expect(result.reason).toMatchObject({ code: "rate_limited" });
  }
  return results.filter(({ status }) => status === "fulfilled").length;
}

const letPass = (seconds: number) =>
  db.update(rateLimits).set({ fullAt: sql`${rateLimits.fullAt} - make_interval(secs => ${seconds})` });

beforeEach(async () => {
  config.rateLimits = {};
  for (const table of [rateLimits, knownClients, openStreams]) await db.delete(table);
});

describe("a limit", () => {
  it("lets exactly its count through, of calls that reach two servers at once", async () => {
    config.rateLimits = { export: { count: 7, seconds: DAY } };
    const servers = [stranger, { ...stranger, ...otherServer }];
    expect(await passing(40, (index) => takeTurn(servers[index % 2], "export"))).toBe(7);
    expect(await passing(1, () => takeTurn(from("203.0.113.9"), "export"))).toBe(1);
  });

  it("gives a turn back when it said that it would, and saves up no more than its count", async () => {
    config.rateLimits = { export: { count: 4, seconds: DAY } };
    await passing(4, () => takeTurn(stranger, "export"));
    const refusal = await takeTurn(stranger, "export").catch((error) => error);
    expect(refusal.message).toBe("There have been too many downloads. Try again in 6 hours.");

    await letPass(refusal.retryAfterSeconds);
    expect(await passing(3, () => takeTurn(stranger, "export"))).toBe(1);
    await letPass(10 * DAY);
    expect(await passing(9, () => takeTurn(stranger, "export"))).toBe(4);
  });

  it("follows a member from one address to another", async () => {
    config.rateLimits = { vote: { count: 2, seconds: DAY } };
    expect(
      await passing(5, (index) => takeTurn({ ...remoteMember, client: `192.0.2.${index}` }, "vote")),
    ).toBe(2);
  });

  it("spares admins, commands, and a loopback arena's own machine", async () => {
    const own = from("loopback", member.context.viewer);
    const spared = [from("203.0.113.7", admin.context.viewer), { ...runtime, viewer: OPERATOR }, own];
    for (const context of spared) {
      for (const name of ["submit", "signUp", "signIn", "link"] as const)
        expect(await passing(200, () => takeTurn(context, name))).toBe(200);
    }
  });

  it("holds that machine too on a public arena, for mail, and where the operator has set it", async () => {
    const own = from("loopback");
    const env = { ...runtime.env, siteUrl: "https://arena.example.com" };
    expect(await passing(12, () => takeTurn({ ...own, env }, "report"))).toBe(10);
    expect(await passing(22, () => takeTurn({ ...own, env }, "signUp"))).toBe(20);
    expect(await passing(22, () => takeTurn(own, "mail"))).toBe(20);
    config.rateLimits = { vote: { count: 1 } };
    expect(await passing(3, () => takeTurn(own, "vote"))).toBe(1);
  });

  it("can be lifted", async () => {
    config.rateLimits = { signUp: "off" };
    expect(await passing(30, () => takeTurn(stranger, "signUp"))).toBe(30);
  });

  it("stores no address, and is swept away once it is spent", async () => {
    await takeTurn(stranger, "report");
    await sweepRateLimits(db);
    expect(await db.select().from(rateLimits)).toMatchObject([
      { key: expect.stringMatching(/^report [\w-]{22}$/) },
    ]);
    await letPass(DAY);
    await sweepRateLimits(db);
    expect(await db.$count(rateLimits)).toBe(0);
  });
});

describe("guessing a password", () => {
  const guess = (context: Context, isRight = false, email = "ada@example.com") =>
    limitGuesses(context, email, async () => isRight);

  it("stops after ten wrong ones from an address, even sent at once, and then checks none", async () => {
    const check = vi.fn(async () => false);
    await passing(25, () => limitGuesses(from("loopback"), "ada@example.com", check));
    expect(check).toHaveBeenCalledTimes(10);
    expect(await guess(from("loopback"), true, "bob@example.com")).toBe(true);
    expect(await guess(stranger, true)).toBe(true);
  });

  it("counts no right one", async () => {
    config.rateLimits = { guess: { count: 1, seconds: DAY }, accountGuess: { count: 1, seconds: DAY } };
    for (const client of ["192.0.2.1", "192.0.2.1", "192.0.2.2"])
      expect(await guess(from(client), true)).toBe(true);
  });

  it("from many addresses stops too, but not for the account's owner", async () => {
    const [home, hotel] = [from("198.51.100.1"), from("198.51.100.2")];
    await guess(home, true);
    expect(await passing(55, (index) => guess(from(`192.0.2.${index}`)))).toBe(50);

    expect(await guess(home, true)).toBe(true);
    await expect(guess(hotel, true)).rejects.toThrow("wrong passwords for this account");
    await trustClient(hotel, "ada@example.com");
    expect(await guess(hotel, true)).toBe(true);
  });
});

describe("a refusal", () => {
  const battle = { task: "Do it.", models: ["lab/a", "lab/b"], judge: "lab/judge" };

  async function expectRefusal(response: Response, error: object) {
    expect(response.status).toBe(429);
    expect(Number(response.headers.get("retry-after"))).toBeGreaterThan(0);
    expect(await response.json()).toMatchObject({ error });
  }

  it("is a 429 with Retry-After, in REST and in tRPC, and leaves the body unread", async () => {
    config.rateLimits = { submit: { count: 1, seconds: DAY } };
    expect((await rest(remoteMember, "/battles", post(battle))).status).toBe(201);

    const pull = vi.fn();
    const unread = () => ({
      ...post(null),
      duplex: "half",
      body: new ReadableStream({ pull }, { highWaterMark: 0 }),
    });
    const message = "There have been too many submissions. Try again in 24 hours.";
    await expectRefusal(await rest(remoteMember, "/battles", unread()), { code: "rate_limited", message });
    for (const spelling of ["battles.secondLook", "battles%2EsecondLook/"]) {
      await expectRefusal(await trpc(remoteMember, spelling, unread()), { message });
    }
    expect(pull).not.toHaveBeenCalled();
    for (const _ of [1, 2]) expect((await rest(stranger, "/battles", post(battle))).status).toBe(401);
  });

  it("by a service carries Retry-After through tRPC too", async () => {
    config.rateLimits = { signUp: { count: 1 } };
    await takeTurn(stranger, "signUp");
    const response = await trpc(
      stranger,
      "accounts.signUp",
      post({ email: "a@example.com", password: "long enough" }),
    );
    await expectRefusal(response, { message: expect.stringContaining("sign-ups from your address") });
  });

  it("that cannot be weighed, for want of a database, is an error that each door's clients can read", async () => {
    const lost = await connectRuntime(runtime.env, runtime.databaseUrl);
    await lost.close();
    const log = { error: vi.fn() };
    const context = { ...remoteMember, db: lost.db, log };
    const message = "Something went wrong on the server. Its log has the cause.";
    for (const response of [
      await rest(context, "/battles", post(battle)),
      await trpc(context, "battles.cancel", post({ id: "any" })),
    ]) {
      expect(response.status).toBe(500);
      expect(await response.json()).toMatchObject({ error: { message } });
    }
    expect(log.error).toHaveBeenCalledTimes(2);
  });

  it.each([{ "content-length": String(2.5 * 2 ** 20) }, {}])(
    "meets too many megabytes, sent with %j",
    async (headers) => {
      config.rateLimits = { uploadMb: { count: 3, seconds: DAY } };
      const upload = () =>
        rest(remoteMember, "/battles", { ...post({ pad: "x".repeat(2.5 * 2 ** 20) }), headers });
      expect((await upload()).status).toBe(400);
      await expectRefusal(await upload(), { message: expect.stringContaining("megabytes uploaded") });
    },
  );

  it("meets too many new boards, while those that are stored can still be read", async () => {
    config.rateLimits = { fit: { count: 1, seconds: DAY } };
    await record(runtime, resultOf("a > b"));
    const board = (query: string) => rest(stranger, `/boards/performance?${query}`);
    expect((await board("category=coding")).status).toBe(200);
    await expectRefusal(await board("category=writing"), { code: "rate_limited" });

    await record(runtime, resultOf("b > a"));
    for (const query of ["", "category=coding"])
      expect(await (await board(query)).json()).toMatchObject({ battles: 2 });
  });
});

describe("live streams", async () => {
  const events = `/battles/${(await submit()).id}/events`;
  const noneOpen = () => expect.poll(() => db.$count(openStreams), PATIENTLY).toBe(0);

  async function open(context: Context, path = events, init?: RequestInit) {
    const leaving = new AbortController();
    const ask = path.startsWith("/") ? rest : trpc;
    const { status, body } = await ask(context, path, { ...init, signal: leaving.signal });
    async function close() {
      leaving.abort();
      await body?.cancel();
    }
    return { status, close };
  }

  async function statusesOf(opening: ReturnType<typeof open>[]) {
    const streams = await Promise.all(opening);
    await Promise.all(streams.map(({ close }) => close()));
    await noneOpen();
    return streams.map(({ status }) => status).sort();
  }

  it("are counted while they are open, across servers and both doors", async () => {
    config.rateLimits = { openStreams: 2 };
    const all = () => [
      open(stranger),
      open({ ...stranger, ...otherServer }),
      open(stranger, "boards.watch?input={}"),
      open(stranger, "boards.watch?input={}"),
    ];
    for (const _ of [1, 2]) expect(await statusesOf(all())).toEqual([200, 200, 429, 429]);
  });

  it("are counted as they are opened", async () => {
    config.rateLimits = { stream: { count: 1, seconds: DAY } };
    expect(await statusesOf([open(stranger)])).toEqual([200]);
    expect(await statusesOf([open(stranger, "boards.watch?input={}")])).toEqual([429]);
  });

  it("stop counting when they end by themselves, or never began", async () => {
    const { id } = await submit();
    await rest(member.context, `/battles/${id}/cancel`, { method: "POST" });
    expect(await (await rest(stranger, `/battles/${id}/events`)).text()).toContain("battle.ended");
    expect((await rest(stranger, "/battles/none/events")).status).toBe(404);
    expect(await rest(stranger, events, { method: "HEAD" })).toMatchObject({ status: 200, body: null });
    await noneOpen();
  });

  it("of the boards do not fall silent while nothing changes", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    afterwards(vi.useRealTimers);
    const leaving = new AbortController();
    const { body } = await trpc(stranger, "boards.watch?input={}", { signal: leaving.signal });
    let text = "";
    for await (const piece of body.pipeThrough(new TextDecoderStream())) {
      text += piece;
      if (text.includes("event: ping")) break;
      if (text.includes('data: "')) await vi.advanceTimersByTimeAsync(KEEP_ALIVE_MS);
    }
    leaving.abort();
    expect(text).toContain("event: ping");
    await noneOpen();
  });

  it("stop counting once their server no longer renews them", async () => {
    config.rateLimits = { openStreams: 1 };
    const expire = () => db.update(openStreams).set({ expiresAt: new Date(0) });
    const first = open(stranger);
    await first;
    await expire();
    await renewStreams(db);
    expect((await open(stranger)).status).toBe(429);
    await expire();
    expect(await statusesOf([first, open(stranger)])).toEqual([200, 200]);
  });
});
