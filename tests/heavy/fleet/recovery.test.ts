import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { battles } from "#db/schema/battle.ts";
import { charges } from "#db/schema/spend.ts";
import type { Battle } from "#lib/contracts/battle.ts";
import { SandboxError } from "#server/engine/sandbox/sandbox.ts";
import { handoverIn } from "#server/engine/scripted/judging.ts";
import { OPERATOR } from "#server/services/context.ts";
import { guardSandboxes } from "#server/services/guard/worker.ts";
import { beginAttempt } from "#server/services/trials/claim.ts";
import { endAttempt } from "#server/services/trials/end.ts";
import { openEquipment } from "#server/services/trials/equipment.ts";
import { workAttempt } from "#server/services/trials/work.ts";
import { createAttemptLog } from "#server/store/attempt-log.ts";
import { SHARED_QUEUE } from "#server/store/queue.ts";
import { LeaseLost, readTrials } from "#server/store/trials.ts";
import { workTrials } from "#server/worker/trials.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { entryOf, startArena, trustingJudge } from "#tests/support/arena.ts";
import { startCli } from "#tests/support/cli.ts";
import { call, hang, type Script, say, steps } from "#tests/support/scripted-provider.ts";

/** Hangs the first time that it is asked, and plays `then` ever after. */
function hangingOnce(then: Script) {
  const reached = Promise.withResolvers<void>();
  let hung = false;
  const script: Script = (conversation) => {
    if (hung) return then(conversation);
    hung = true;
    reached.resolve();
    return hang()(conversation);
  };
  return { script, reached: reached.promise };
}

/** A new battle's first attempt, in an arena with no worker. */
async function claimPlanner() {
  const { runtime, submit } = await startArena({ good: say("8"), poor: say("5") }, { concurrency: 0 });
  const planner = (await readTrials(runtime.db, (await submit()).id)).at(-1)?.id ?? "";
  const attempt = await beginAttempt(runtime, planner);
  if (!attempt) throw new Error("The trial was not claimed.");
  return { runtime, attempt };
}

const mark = call("exec", { command: "echo x >> marks; wc -l < marks" });
const countMarks: Script = ({ calls }) => say(calls[0]?.result?.trim() ?? "");

test("after kill -9 of a worker, only the interrupted entry starts again", async () => {
  const halfway = hangingOnce(countMarks);
  const arena = await startArena({ quick: say("8"), slow: steps(mark, halfway.script) }, { concurrency: 0 });
  const worker = startCli(["worker"], { variables: arena.runtime.env.variables });
  afterwards(() => worker.stop("SIGKILL"));
  const { id } = await arena.submit();
  await halfway.reached;
  await arena.events(id, (event) => event.type === "trial.ended" && event.role === "contestant");
  await worker.stop("SIGKILL");
  // The chaos test waits out a real silence.
  await arena.runtime.db.$client`update pgboss.job set heartbeat_on = heartbeat_on - interval '10 seconds'`;

  afterwards((await startWorker(arena.runtime)).stop);
  const battle = await arena.ended(id);
  expect(battle).toMatchObject({ status: "judged", ranked: true });
  expect(entryOf(battle, "slow")).toMatchObject({ attempts: 2, answer: "1", steps: 2 });
  expect(arena.provider.requests.quick).toHaveLength(1);
  const lost = await arena.runtime.db.select().from(charges).where(eq(charges.status, "lost"));
  expect(lost).toMatchObject([{ item: "lab/slow", attempt: 1, cost: null }]);
});

test("a worker adopts the battle of a command that was killed while the judge worked", async () => {
  const judging = hangingOnce(trustingJudge);
  const judge: Script = (conversation) =>
    (handoverIn(conversation) ? judging.script : trustingJudge)(conversation);
  const arena = await startArena({ good: say("8"), poor: say("5"), judge });
  const args = ["battle", "Do it.", "--model", "lab/good", "--model", "lab/poor", "--judge", "lab/judge"];
  const command = startCli(args, { variables: arena.runtime.env.variables });
  afterwards(() => command.stop("SIGKILL"));
  await judging.reached;
  await command.stop("SIGKILL");

  const [row] = await arena.runtime.db.select().from(battles);
  const battle = await arena.ended(row?.id ?? "", { ...arena.runtime, viewer: OPERATOR });
  expect(battle).toMatchObject({ status: "judged", performance: [["lab/good"], ["lab/poor"]] });
  expect(arena.provider.requests).toMatchObject({ good: { length: 1 }, judge: { length: 3 } });
});

test("a worker that is stopped gives its trials back", async () => {
  const halfway = hangingOnce(countMarks);
  const arena = await startArena({ quick: say("8"), slow: steps(mark, halfway.script) }, { concurrency: 0 });
  const first = await startWorker(arena.runtime);
  const { id } = await arena.submit();
  await halfway.reached;
  await first.stop();
  expect(await arena.runtime.db.$client`select from pgboss.job where state = 'active'`).toHaveLength(0);

  afterwards((await startWorker(arena.runtime)).stop);
  expect(entryOf(await arena.ended(id), "slow")).toMatchObject({ outcome: "finished", attempts: 2 });
});

test("a superseded attempt can write nothing", async () => {
  const { runtime, attempt: stale } = await claimPlanner();
  await beginAttempt(runtime, stale.trial.id);

  const event = { type: "context.folded", results: 1 } as const;
  await expect(createAttemptLog(runtime.db, stale.trial).append(event)).rejects.toThrow(LeaseLost);
  await expect(endAttempt(stale, { outcome: "finished", detail: null })).rejects.toThrow(LeaseLost);
});

test("an attempt whose events the database has lost cannot end", async () => {
  const { runtime, attempt } = await claimPlanner();

  const log = createAttemptLog(runtime.db, attempt.trial);
  await log.append({ type: "context.folded", results: 1 });
  await runtime.db.$client`delete from events where trial_id = ${attempt.trial.id}`;
  await log.append({ type: "context.folded", results: 2 });
  await expect(log.close()).rejects.toThrow("must start again");
});

test("a job that has waited for a month is still there", async () => {
  const { runtime, submit } = await startArena({ good: say("8"), poor: say("5") }, { concurrency: 0 });
  await submit();
  await runtime.db.$client`
    update pgboss.job set start_after = start_after - interval '30 days', keep_until = keep_until - interval '30 days'`;
  await runtime.queue.reclaim(SHARED_QUEUE);
  expect(await runtime.queue.take(SHARED_QUEUE, 5)).toHaveLength(1);
});

test("a query that fails before the sandbox starts interrupts the attempt, and is no fault of the sandbox", async () => {
  const { runtime, attempt } = await claimPlanner();
  const equipment = openEquipment(runtime);
  afterwards(equipment.close);

  await runtime.db.$client`alter table open_servers rename to out_of_reach`;
  const sandboxes = guardSandboxes(runtime, equipment.sandboxes);
  const working = workAttempt(attempt, { ...equipment, sandboxes }, new AbortController().signal);
  await expect(working).rejects.toThrow("open_servers");
  expect((await readTrials(runtime.db, attempt.trial.runId)).at(-1)).toMatchObject({ faults: 0 });
});

test("an entry whose sandbox will not start is tried three times, and then left out", async () => {
  const arena = await startArena({ one: say("8"), two: say("5"), three: say("3") }, { concurrency: 0 });
  const equipment = openEquipment(arena.runtime);
  afterwards(equipment.close);
  const real = await equipment.sandboxes.backend();
  const start: typeof real.start = async (options) => {
    const unlucky = await arena.runtime.db
      .$client`select from trials where model = 'lab/one' and status = 'running'`;
    if (unlucky.length > 0) throw new SandboxError("No room.");
    return real.start(options);
  };
  const sandboxes = { ...equipment.sandboxes, backend: async () => ({ ...real, start }) };
  const worker = await workTrials(
    arena.runtime,
    { ...equipment, sandboxes },
    { name: SHARED_QUEUE, concurrency: 1 },
  );
  afterwards(worker.stop);

  const battle: Battle = await arena.run();
  expect(entryOf(battle, "one")).toMatchObject({ outcome: "sandbox_error", attempts: 3, detail: "No room." });
  expect(battle).toMatchObject({ ranked: true, performance: [["lab/two"], ["lab/three"]] });
});
