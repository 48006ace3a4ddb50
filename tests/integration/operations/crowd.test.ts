import { beforeAll, expect, test, vi } from "vitest";
import { afterCommit } from "#db/after-commit.ts";
import { runs } from "#db/schema/event.ts";
import type { Runtime } from "#server/services/runtime.ts";
import { appendEvent, runTopic } from "#server/store/events.ts";
import { followEvents, MOST_UNREAD } from "#server/store/follow-events.ts";
import { CHANNEL } from "#server/store/notices.ts";
import { createTestRuntime } from "#tests/support/database.ts";

let runtime: Runtime;
beforeAll(async () => {
  runtime = await createTestRuntime();
});

async function startRun() {
  const [{ id: runId }] = await runtime.db.insert(runs).values({}).returning();
  const append = (type: string) => appendEvent(runtime.db, { runId, body: { type } });
  await append("battle.queued");
  const follow = () =>
    followEvents(runtime, { runId, after: 0, deltas: true, signal: new AbortController().signal });
  return { runId, append, follow };
}

const typesIn = (batches) => batches.flatMap(({ arrivals }) => arrivals.map(({ type }) => type));

test("a hundred viewers of a battle cost one query for each event, and are told that they are a crowd", async () => {
  const { append, follow } = await startRun();
  const viewers = Array.from({ length: 100 }, follow);
  const nextOfAll = () => Promise.all(viewers.map(async (viewer) => (await viewer.next()).value));
  await nextOfAll();

  const select = vi.spyOn(runtime.db, "select");
  await append("battle.started");
  const batches = await nextOfAll();
  const queries = select.mock.calls.length;
  select.mockRestore();

  expect(queries).toBe(1);
  expect(batches).toMatchObject(Array(100).fill({ arrivals: [{ type: "battle.started" }], followers: 100 }));
  await Promise.all(viewers.map((viewer) => viewer.return(undefined)));
});

test("viewers who come and go at any moment each get every event once, in order", async () => {
  const { append, follow } = await startRun();
  const watching = [];
  for (let event = 0; event < 250; event++) {
    if (event % 10 === 0) watching.push(Array.fromAsync(follow()));
    if (event % 25 === 0) for await (const _ of follow()) break;
    await append("battle.judging");
  }
  await append("battle.ended");
  watching.push(Array.fromAsync(follow()));

  for (const batches of await Promise.all(watching)) {
    const seqs = batches.flatMap(({ arrivals }) => arrivals.map(({ seq }) => seq));
    expect(seqs).toEqual(Array.from({ length: 252 }, (_, index) => index + 1));
  }
});

test("a viewer who stops reading holds nobody up, and loses text but no event", async () => {
  const { runId, append, follow } = await startRun();
  const [stalled, keen] = [follow(), follow()];
  await Promise.all([stalled.next(), keen.next()]);
  const seenByKeen = Array.fromAsync(keen);

  await append("battle.started");
  // Postgres drops a notice that repeats another in its transaction, so each has a text of its own.
  await runtime.db.$client`
    select pg_notify(${CHANNEL}, ${runTopic(runId)} || ' ' ||
      json_build_object('type', 'text.delta', 'trialId', 't', 'after', 0, 'text', n))
    from generate_series(1, ${2 * MOST_UNREAD}::int) n`;
  await append("battle.ended");

  expect(typesIn(await seenByKeen).at(-1)).toBe("battle.ended");
  const late = typesIn(await Array.fromAsync(stalled));
  expect(late.filter((type) => type !== "text.delta")).toEqual(["battle.started", "battle.ended"]);
  expect(late.length).toBeLessThanOrEqual(MOST_UNREAD + 2);
});

test("what is put off until a commit happens then, and never after a rollback", async () => {
  const happened: string[] = [];
  await runtime.db.transaction(async (tx) => {
    afterCommit(tx, () => happened.push("committed"));
    happened.push("working");
  });
  const undone = runtime.db.transaction(async (tx) => {
    afterCommit(tx, () => happened.push("undone"));
    tx.rollback();
  });
  await expect(undone).rejects.toThrow("Rollback");
  expect(happened).toEqual(["working", "committed"]);
});
