import type { ServerResponse } from "node:http";
import { expect, test, vi } from "vitest";
import { getBattle } from "#server/services/battles/get.ts";
import { listen } from "#server/site/listen.ts";
import { startWorker } from "#server/worker/worker.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { entryOf, startArena } from "#tests/support/arena.ts";
import { startCli } from "#tests/support/cli.ts";
import { writeConfig } from "#tests/support/config.ts";
import { heldBack, IN_TIME } from "#tests/support/fleet.ts";
import { say } from "#tests/support/scripted-provider.ts";

const activeJobs = ({ db }) => db.$client`select from pgboss.job where state = 'active'`;

test("on SIGTERM a worker is not ready and lets its trials finish, until a second signal hands them back", async () => {
  const [slow, slower] = [heldBack(() => say("8")), heldBack(() => say("5"))];
  const arena = await startArena({ slow: slow.script, slower: slower.script }, { concurrency: 0 });
  const { env } = arena.runtime;
  await writeConfig(env.home, { ...arena.provider.config(), worker: { drainSeconds: 600 } });
  const worker = startCli(["worker", "--port", "0", "--concurrency", "3"], { variables: env.variables });
  afterwards(() => worker.stop("SIGKILL"));
  const [, url] = await worker.waitFor(/metrics are at (\S+)\n/);
  const { id } = await arena.submit();
  await Promise.all([slow.reached, slower.reached, worker.waitFor(/worker is ready/)]);

  worker.child.kill("SIGTERM");
  await worker.waitFor(/Stopping/);
  expect((await fetch(`${url}/api/health`)).status).toBe(503);
  const later = await arena.submit({ task: "Another." });
  slow.release();
  await arena.events(id, (event) => event.type === "trial.ended" && event.role === "contestant");

  expect(await worker.stop("SIGINT")).toMatchObject({ status: 0 });
  expect(await activeJobs(arena.runtime)).toHaveLength(0);
  expect(await getBattle(arena.member.context, later)).toMatchObject({ status: "queued" });
  const battle = await getBattle(arena.member.context, { id });
  expect(entryOf(battle, "slow")).toMatchObject({ outcome: "finished", attempts: 1 });
  expect(entryOf(battle, "slower")).toMatchObject({ outcome: null });
});

test("a drain ends as soon as the last trial does", async () => {
  const judge = heldBack(() => say("I will not."));
  const arena = await startArena({ good: say("8"), poor: say("5"), judge: judge.script }, { concurrency: 0 });
  const worker = await startWorker(arena.runtime);
  const { id } = await arena.submit();
  await judge.reached;
  const stopped = worker.stop(new AbortController().signal);
  judge.release();
  await stopped;

  expect((await arena.events(id, ({ type }) => type === "battle.planned")).at(-1)?.type).toBe(
    "battle.planned",
  );
  expect(arena.provider.requests).toMatchObject({ good: [], poor: [] });
});

test("a draining site answers the requests that it has, cuts its event streams, and takes no more", async () => {
  const listener = await listen({ host: "127.0.0.1", port: 0 });
  afterwards(listener.close);
  const open: Record<string, ServerResponse> = {};
  listener.answerWith(({ url = "" }, response) => {
    open[url] = response;
    if (url !== "/page") response.setHeader("content-type", "text/event-stream").write(": open\n\n");
  });
  const page = fetch(`${listener.url}/page`);
  const [events, chat] = [
    await fetch(`${listener.url}/events`),
    await fetch(`${listener.url}/chat`, { method: "POST" }),
  ];
  await vi.waitFor(() => expect(open).toHaveProperty("/page"), IN_TIME);

  const drained = listener.drain(new AbortController().signal);
  await expect(events.text()).rejects.toThrow();
  await expect(fetch(`${listener.url}/late`)).rejects.toThrow();
  open["/page"].end("Whole");
  open["/chat"].end("data: whole\n\n");
  expect([await (await page).text(), await chat.text()]).toEqual(["Whole", ": open\n\ndata: whole\n\n"]);
  await drained;
});
