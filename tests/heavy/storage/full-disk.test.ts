import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { connectDatabase } from "#db/client.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { localBlobStore } from "#server/store/blobs.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { entryOf, trustingJudge } from "#tests/support/arena.ts";
import { runCli, startCli } from "#tests/support/cli.ts";
import { call, say, startScriptedProvider, steps } from "#tests/support/scripted-provider.ts";
import { smallDisk } from "#tests/support/small-disk.ts";
import { verifiedTexts } from "#tests/support/stored-files.ts";
import { ROOT } from "#tests/support/variables.ts";

const PATIENTLY = { timeout: 120_000, interval: 250 };
const FULL = {
  status: 507,
  body: { error: { code: "storage_full", message: expect.stringMatching(/^The disk is full/) } },
};
const MELEE = [process.execPath, join(ROOT, process.env.TEST_BUILT ? "bin/melee.js" : "server/cli/main.ts")];

test("a whole home on a disk that fills up, and stops Postgres, says so everywhere and loses nothing", async () => {
  const disk = await smallDisk(256);
  const [asked, filled] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const provider = await startScriptedProvider({
    judge: trustingJudge,
    good: steps(async ({ task }) => {
      if (task === "second") {
        asked.resolve();
        await filled.promise;
      }
      // Text that does not compress makes the table of events grow.
      const text = randomBytes(100_000).toString("base64");
      return { ...call("write", { path: "out.txt", content: `made for ${task}` }), text };
    }, say("Done. 8")),
    poor: say("Done. 3"),
  });
  afterwards(provider.close);
  await writeFile(join(disk.path, "melee.yaml"), stringify(provider.config()));
  const options = {
    command: [...disk.enter, `--wd=${ROOT}`, ...MELEE],
    variables: { MELEE_HOME: disk.inside },
  };
  const melee = (...args: string[]) => runCli(args, options);
  const server = startCli(["serve", "--port", "0"], options);
  afterwards(() => server.stop());
  const [, url] = await server.waitFor(/running at (\S+)\n/);
  const token = (await melee("token", "create", "member@example.com")).stdout.trim();

  async function rest(path: string, body?: object) {
    const init = {
      headers: { authorization: `Bearer ${token}` },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    };
    const response = await fetch(`${url}/api/v1${path}`, init);
    return { status: response.status, body: await response.json() };
  }
  const submit = (task: string) =>
    rest("/battles", { task, models: ["lab/good", "lab/poor"], judge: "lab/judge" });
  async function judged({ body: { id } }) {
    await expect.poll(async () => (await rest(`/battles/${id}`)).body.status, PATIENTLY).toBe("judged");
    return (await rest(`/battles/${id}`)).body;
  }
  const page = async () => (await fetch(`${url}/battles`)).text();
  const first = await judged(await submit("first"));
  const transcript = await rest(`/battles/${first.id}/judge/transcript`);

  const socket = join(disk.path, "postgres", "sockets");
  const db = connectDatabase(`postgres://melee@localhost/postgres?host=${socket}&sslmode=disable`, 1);
  afterwards(() => db.$client.end({ timeout: 0 }));
  await db.execute(sql`create table ballast (n int)`);

  const second = await submit("second");
  await asked.promise;
  await disk.fill();
  filled.resolve();
  await server.waitFor(/No trial starts for now/);
  await server.waitFor(/A trial was interrupted/);
  const refusal = await db
    .execute(sql`insert into ballast select generate_series(1, 100000)`)
    .catch((error) => error);
  expect([refusal.cause.code, storageFaultIn(refusal)?.code]).toEqual(["53100", "storage_full"]);
  expect(await submit("third")).toEqual(FULL);
  expect((await rest(`/battles/${first.id}`)).body).toEqual(first);
  expect(await page()).toContain("The disk is full.");

  // Postgres gives up once it needs a new file for its log.
  await expect
    .poll(async () => {
      await disk.fill();
      await db.execute(sql`select pg_logical_emit_message(true, '', ''), pg_switch_wal()`).catch(() => {});
      return rest(`/battles/${first.id}`);
    }, PATIENTLY)
    .toEqual(FULL);
  expect(await page()).toContain("The disk is full.");
  expect(
    await melee("battle", "third", "--model", "lab/good", "--model", "lab/poor", "--judge", "lab/judge"),
  ).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^melee: The disk is full[^\n]*\n$/m),
  });
  const { checks } = JSON.parse((await melee("doctor", "--json")).stdout);
  expect(checks).toContainEqual(expect.objectContaining({ name: "Home", status: "problem" }));

  await disk.free();
  const battle = await judged(second);
  expect(battle.performance).toEqual([["lab/good"], ["lab/poor"]]);
  expect(entryOf(battle, "good")).toMatchObject({ outcome: "finished", attempts: 2 });
  expect((await rest(`/battles/${first.id}`)).body).toEqual(first);
  expect(await rest(`/battles/${first.id}/judge/transcript`)).toEqual(transcript);
  expect(await verifiedTexts(localBlobStore(disk.path))).toEqual(["made for first", "made for second"]);
  expect(await page()).not.toContain("The disk is full.");
});

test("a command whose output goes to a full disk says so, with no stack trace", async () => {
  const disk = await smallDisk(1);
  await writeFile(join(disk.path, "orderings.jsonl"), '{"ranking": [["a"], ["b"]]}\n');
  await disk.fill();
  const command = ["sh", "-c", `exec "$@" > ${disk.path}/board.txt`, "sh", ...MELEE];
  expect(await runCli(["rank", join(disk.path, "orderings.jsonl")], { command })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^melee: The disk is full[^\n]*\n$/),
  });
});
