import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { accountLinks, sessions } from "#db/schema/account.ts";
import { blobPuts } from "#db/schema/blob-put.ts";
import { looseBlobs } from "#db/schema/deletion.ts";
import type { Retention } from "#lib/contracts/retention.ts";
import { getBattle } from "#server/services/battles/get.ts";
import { OPERATOR } from "#server/services/context.ts";
import { getDay } from "#server/services/economy/day.ts";
import { getDayTranscript, openDayWorkspace } from "#server/services/economy/review.ts";
import { prune } from "#server/services/retention/prune.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { continueRun } from "#server/services/suites/continue.ts";
import { followRun } from "#server/services/suites/follow.ts";
import { getRun } from "#server/services/suites/get.ts";
import { startRun } from "#server/services/suites/start.ts";
import { getTrialTranscript } from "#server/services/suites/transcripts.ts";
import { getTrial, openTrialWorkspace } from "#server/services/suites/trial.ts";
import { getBallot } from "#server/services/votes/ballot.ts";
import { listOpenBallots } from "#server/services/votes/list-open.ts";
import { sweepBlobs } from "#server/store/loose-blobs.ts";
import { startWorker } from "#server/worker/worker.ts";
import { gamesIn } from "#tests/integration/economy/game.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { entryOf, startArena, trustingJudge } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { readingJudge, taskLines, works } from "#tests/support/economy.ts";
import { call, say, steps } from "#tests/support/scripted-provider.ts";
import { ageFiles, verifiedTexts } from "#tests/support/stored-files.ts";
import { wordScenario, wordWriter, writeSuite } from "#tests/support/suites.ts";

const REMOVED = { code: "removed", message: expect.stringContaining("under this arena's retention limits") };
const file = (text: string) => ({ path: `${text}.txt`, content: Buffer.from(text) });

const PLAYERS = {
  good: steps(({ task }) => call("write", { path: "out.txt", content: `made for ${task}` }), say("Done. 8")),
  poor: say("Done. 3"),
};

/** An arena whose worker is stopped once `play` is done, so that only the test prunes and sweeps. */
async function played<Made>(
  players: Parameters<typeof startArena>[0],
  play: (arena: Awaited<ReturnType<typeof startArena>>) => Promise<Made>,
) {
  const arena = await startArena(players, { concurrency: 0 });
  const worker = await startWorker(arena.runtime);
  const made = await play(arena).finally(() => worker.stop());
  const admin = { ...arena.runtime, viewer: OPERATOR };
  const pruneWith = (retention: Retention, dryRun = false) =>
    prune({ ...admin, config: { ...admin.config, retention } }, { dryRun });
  return { ...arena, made, admin, pruneWith };
}

const endedDaysAgo = ({ db }: Runtime, table: string, days: number, which = sql`true`) =>
  db.execute(
    sql`update ${sql.identifier(table)} set ended_at = now() - ${days}::float8 * interval '1 day' where ${which}`,
  );

async function leftAfterSweep(runtime: Runtime) {
  await ageFiles(runtime);
  await sweepBlobs(runtime.db, runtime.blobs);
  return verifiedTexts(runtime.blobs);
}

/** All that retention must never change. */
function results({ db }: Runtime) {
  const reads = [
    ...["orderings", "charges", "daily_spend", "wallets", "wallet_lines", "suite_runs"].map(
      (name) => sql`select * from ${sql.identifier(name)}`,
    ),
    sql`select id, status, task, verdict::text, performance::text, cost_effectiveness::text, not_ranked_because from battles`,
    sql`select id, outcome, cost, usage::text, seconds, steps, work->>'answer' as answer from trials`,
    sql`select id, state, grade::text, scores::text from suite_trials`,
    sql`select wallet_id, day, state, marks::text, quality from economy_days`,
  ];
  return Promise.all(
    reads.map(async (read) => [...(await db.execute(sql`select t::text from (${read}) as t order by 1`))]),
  );
}

test("old battles lose their files and conversations, keep their results, and say so on every route", async () => {
  const arena = await played(PLAYERS, ({ run }) =>
    Promise.all([
      run({ task: "old", files: [file("shared"), file("own")] }),
      run({ task: "young", files: [file("shared")] }),
      run({ task: "secret", private: true }),
    ]),
  );
  const { runtime, member, rest, pruneWith } = arena;
  const [old, young, secret] = arena.made;
  await endedDaysAgo(runtime, "battles", 10);
  await endedDaysAgo(runtime, "battles", 40, sql`id = ${old.id}`);
  const before = await results(runtime);
  const ask = async (path: string, body?: object) => {
    const init = { headers: member.headers, ...(body && { method: "POST", body: JSON.stringify(body) }) };
    const response = await rest(`/battles/${path}`, init);
    return response.ok ? response.status : [response.status, (await response.json()).error];
  };
  const entry = `${old.id}/entries/${entryOf(old, "good").label}`;

  await expect(prune(member.context)).rejects.toMatchObject({ code: "forbidden" });
  expect(await pruneWith({})).toMatchObject({ files: { battles: 0 }, conversations: { battles: 0 } });
  const limits = { filesDays: 30, conversationsDays: 60, privateDays: 7 };
  const preview = await pruneWith(limits, true);
  expect(preview).toMatchObject({ files: { battles: 2, bytes: 36 }, conversations: { battles: 1 } });
  expect(await ask(`${entry}/files/out.txt`)).toBe(200);
  expect(await pruneWith(limits)).toEqual({ ...preview, dryRun: false });
  expect(await pruneWith(limits)).toMatchObject({ files: { battles: 0 }, conversations: { battles: 0 } });

  expect(await leftAfterSweep(runtime)).toEqual(["made for young", "shared"]);
  expect(await results(runtime)).toEqual(before);
  expect(await getBattle(member.context, young)).toMatchObject({
    entries: young.entries,
    removed: { files: null },
  });
  expect(await getBattle(member.context, old)).toMatchObject({
    files: [],
    verdict: old.verdict,
    entries: old.entries.map((each) => ({ ...each, artifacts: [] })),
    removed: { files: expect.any(String), conversations: null },
    permissions: { secondLook: false },
  });
  const gone = [
    `${entry}/files/out.txt`,
    `${entry}/files.zip`,
    `${entry}/site`,
    `${entry}/patch`,
    `${old.id}/files/own.txt`,
    `${old.id}/scenario.zip`,
    `${secret.id}/judge/transcript`,
  ];
  for (const path of gone) expect([path, await ask(path)]).toEqual([path, [410, REMOVED]]);
  expect(await ask(`${entry}/transcript`)).toBe(200);
  expect((await arena.events(secret.id)).map(({ type }) => type.split(".")[0])).toEqual(
    Array(5).fill("battle"),
  );

  const voter = await createTestMember(runtime);
  expect((await getBallot(voter.context, old)).state).toBe("removed");
  expect((await listOpenBallots(voter.context, { source: "arena" })).map(({ id }) => id)).toEqual([young.id]);
  expect(await ask(`${old.id}/second-look`, {})).toEqual([409, { ...REMOVED, code: "conflict" }]);
  expect(await ask(`${old.id}/rematch`, {})).toEqual([410, REMOVED]);
  expect([
    await ask(`${old.id}/rematch`, { keepFiles: false }),
    await ask(`${secret.id}/rematch`, {}),
  ]).toEqual([201, 201]);
  await runtime.db.execute(sql`update battles set status = 'failed' where id = ${secret.id}`);
  expect(await ask(`${secret.id}/judge-again`, {})).toEqual([410, REMOVED]);
});

test("over the ceiling the oldest files go, only as many as need to, and never today's or a waiting battle's", async () => {
  const sized = (task: string) => ({ task, files: [{ path: "data", content: Buffer.alloc(100_000, task) }] });
  const { runtime, made, submit, pruneWith, member } = await played(PLAYERS, ({ run }) =>
    Promise.all(["a", "b", "c"].map((task) => run(sized(task)))),
  );
  const waiting = await submit(sized("d"));
  for (const [index, days] of [3, 2, 0.5].entries())
    await endedDaysAgo(runtime, "battles", days, sql`id = ${made[index].id}`);
  const keeping = () =>
    Promise.all(
      [...made, waiting].map(async (battle) => (await getBattle(member.context, battle)).files.length),
    );

  // The second round waits its turn, and must not take more while the first one's bytes wait for the sweep.
  await Promise.all([1, 2].map(() => pruneWith({ filesGb: 350_000 / 2 ** 30 })));
  expect(await keeping()).toEqual([0, 1, 1, 1]);

  runtime.config.retention = { filesGb: 1 / 2 ** 30 };
  const workers = await Promise.all([1, 2].map(() => startWorker(runtime, { concurrency: 0 })));
  for (const worker of workers) afterwards(() => worker.stop());
  await expect.poll(keeping, { timeout: 30_000 }).toEqual([0, 0, 1, 1]);
});

test("suite trials and economy days go the same way, and their scores and ledgers stay", async () => {
  const judge = (conversation) =>
    (conversation.tools.includes("spawn_contestants") ? trustingJudge : readingJudge)(conversation);
  const { runtime, admin, made, pruneWith } = await played(
    { judge, writer: wordWriter(), worker: works("4 4 4 4") },
    async (arena) => {
      const operator = { ...arena.runtime, viewer: OPERATOR };
      const path = await writeSuite(await createTestFolder(), { apple: wordScenario("apple") });
      arena.runtime.config.suites.fruit = { path, holdout: false };
      const { id } = await startRun(operator, { suite: "fruit", model: "lab/writer", trials: 1 });
      const tasks = taskLines(2, (day) => ({ reference_files: [`brief${day}.txt`] }));
      const game = await gamesIn(arena).play(["worker"], {
        "tasks.jsonl": tasks,
        "brief1.txt": "brief 1",
        "brief2.txt": "brief 2",
      });
      await Array.fromAsync(followRun(operator, { id, signal: new AbortController().signal }));
      return { run: await getRun(operator, { id }), game };
    },
  );
  const trial = made.run.scenarios[0].trials[0];
  const [first, second] = [1, 2].map((day) => ({ id: made.game.id, seat: 1, day }));
  await endedDaysAgo(runtime, "suite_runs", 40);
  await endedDaysAgo(
    runtime,
    "trials",
    40,
    sql`id in (select unnest(array[trial_id, grading_id]) from economy_days where day = 1)`,
  );
  const [before, day] = [await results(runtime), await getDay(admin, first)];

  const counts = { battles: 0, suiteTrials: 1, economyDays: 1 };
  expect(await pruneWith({ filesDays: 30, conversationsDays: 30 })).toMatchObject({
    files: counts,
    conversations: counts,
  });
  expect(await leftAfterSweep(runtime)).toEqual([
    "# Report\n\nlevels 4 4 4 4",
    "A note about apple.\n",
    "brief 2",
  ]);
  expect(await results(runtime)).toEqual(before);
  expect(await getTrial(admin, trial)).toMatchObject({ score: 1, removed: { files: expect.any(String) } });
  expect((await getRun(admin, made.run)).removed.conversations).not.toBeNull();
  expect(await getDay(admin, first)).toMatchObject({ day: day.day, lines: day.lines, artifacts: [] });
  for (const needy of [
    () => openTrialWorkspace(admin, trial),
    () => getTrialTranscript(admin, trial),
    () => continueRun(admin, { id: made.run.id }),
    () => openDayWorkspace(admin, first),
    () => getDayTranscript(admin, first),
  ]) {
    await expect(needy()).rejects.toMatchObject(REMOVED);
  }
  expect(await getDayTranscript(admin, second)).not.toEqual([]);

  await endedDaysAgo(runtime, "trials", 40);
  await pruneWith({ filesDays: 30, conversationsDays: 30 });
  expect(await leftAfterSweep(runtime)).toEqual(["A note about apple.\n"]);
  expect([...(await runtime.db.execute(sql`select seq from events where trial_id is not null`))]).toEqual([]);
});

test("with no limit, melee prune clears only what has expired, and the files that no row came to name", async () => {
  const { runtime, member, submit } = await startArena(PLAYERS, { concurrency: 0 });
  const { db, blobs, env } = runtime;
  await submit({ files: [file("attached")] });
  await blobs.put(Buffer.from("of a refused battle"));
  await expect.poll(() => db.$count(blobPuts)).toBe(2);
  const [past, future] = [-1, 1].map((sign) => new Date(Date.now() + sign * 3_600_000));
  await db
    .insert(sessions)
    .values([past, future].map((expiresAt) => ({ memberId: member.context.viewer.id, expiresAt })));
  await db
    .insert(accountLinks)
    .values([past, future].map((expiresAt, at) => ({ kind: "invitation", hash: `${at}`, expiresAt })));
  await ageFiles(runtime, 49);

  expect(await runCli(["prune"], { variables: env.variables })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^No retention limit .*\nRemoved 1 expired session, 1 expired link and 0 unfinished uploads\.\n$/,
    ),
  });
  expect(
    await Promise.all([sessions, accountLinks, blobPuts, looseBlobs].map((table) => db.$count(table))),
  ).toEqual([1, 1, 0, 2]);
  expect(await leftAfterSweep(runtime)).toEqual(["attached"]);
});
