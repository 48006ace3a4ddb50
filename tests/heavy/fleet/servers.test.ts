import { expect, test } from "vitest";
import { afterwards } from "#tests/support/afterwards.ts";
import { startArena } from "#tests/support/arena.ts";
import { type RunningCli, startCli } from "#tests/support/cli.ts";
import { writeConfig } from "#tests/support/config.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { heldBack } from "#tests/support/fleet.ts";
import { hang, say } from "#tests/support/scripted-provider.ts";
import type { Variables } from "#tests/support/variables.ts";

type Arrival = { type: string; seq?: number; text?: string };

function start(args: string[], variables: Variables): RunningCli {
  const process = startCli(args, { variables });
  afterwards(() => process.stop("SIGKILL"));
  return process;
}

async function startServer(variables: Variables, args = ["--no-worker"]) {
  const server = start(["serve", "--port", "0", ...args], variables);
  const [, url] = await server.waitFor(/running at (\S+)\n/);
  return { server, url };
}

async function* arrivalsFrom({ body }: Response): AsyncGenerator<Arrival> {
  let unread = "";
  for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    const frames = (unread + text).split("\n\n");
    unread = frames.pop() ?? "";
    for (const [, data] of frames.join("\n").matchAll(/^data: (.*)$/gm)) yield JSON.parse(data);
  }
}

test("a viewer on one server follows a battle from a second, run by a third process, and resumes there after a drain", async () => {
  const slow = heldBack(() => say("5"));
  const talker = { text: `${"word ".repeat(40)}8`, seconds: 4 };
  const arena = await startArena({ talker, slow: slow.script }, { concurrency: 0 });
  const { variables } = arena.runtime.env;
  const [watched, other] = await Promise.all([startServer(variables), startServer(variables)]);
  const submitted = await fetch(`${other.url}/api/v1/battles`, {
    method: "POST",
    headers: { ...arena.member.headers, "content-type": "application/json" },
    body: JSON.stringify({ task: "Talk.", models: ["lab/talker", "lab/slow"], judge: "lab/judge" }),
  });
  const path = `/api/v1/battles/${(await submitted.json()).id}/events?deltas=1`;
  const stream = await fetch(`${watched.url}${path}`);
  const worker = start(["worker"], variables);

  const seen: Arrival[] = [];
  async function watchUntilCut(): Promise<void> {
    for await (const arrival of arrivalsFrom(stream)) {
      seen.push(arrival);
      if (arrival.text?.includes("word") && !watched.server.child.killed)
        watched.server.child.kill("SIGTERM");
    }
  }
  await expect(watchUntilCut()).rejects.toThrow();
  expect(seen).toContainEqual(expect.objectContaining({ type: "text.delta" }));
  expect(await watched.server.ended).toMatchObject({ status: 0 });

  slow.release();
  const headers = { "last-event-id": String(seen.findLast(({ seq }) => seq)?.seq) };
  seen.push(...(await Array.fromAsync(arrivalsFrom(await fetch(`${other.url}${path}`, { headers })))));
  const numbers = seen.flatMap(({ seq }) => seq ?? []);
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
  expect(seen.at(-1)).toMatchObject({ type: "battle.ended", status: "judged" });
  expect(worker.output() + other.server.output()).not.toContain("Give every");
});

test("a server hands back what outlasts worker.drainSeconds, and warns of a worker with another home", async () => {
  const stuck = heldBack(hang());
  const arena = await startArena({ stuck: stuck.script, poor: say("5") }, { concurrency: 0 });
  const { variables } = arena.runtime.env;
  await writeConfig(arena.runtime.env.home, { ...arena.provider.config(), worker: { drainSeconds: 1 } });
  const { server } = await startServer(variables, []);
  const stranger = start(["worker"], { ...variables, MELEE_HOME: await createTestFolder() });
  await Promise.all([server.waitFor(/has another secret/), stranger.waitFor(/keeps its files where/)]);
  await stranger.stop();

  await arena.submit();
  await stuck.reached;
  expect(await server.stop("SIGTERM")).toMatchObject({ status: 0 });
  const jobs = await arena.runtime.db
    .$client`select distinct state from pgboss.job where state <> 'completed'`;
  expect([...jobs]).not.toContainEqual({ state: "active" });
  expect([...jobs]).toContainEqual({ state: "retry" });
});
