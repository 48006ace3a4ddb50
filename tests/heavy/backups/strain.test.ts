import { randomBytes } from "node:crypto";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import type { Runtime } from "#server/services/runtime.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { connectTo, contentsOf, emptyTarget, newArchivePath } from "#tests/support/backups.ts";
import { type CliResult, runCli, startCli } from "#tests/support/cli.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { smallDisk } from "#tests/support/small-disk.ts";
import { ROOT } from "#tests/support/variables.ts";

const MB = 2 ** 20;
const MELEE = [process.execPath, join(ROOT, "server/cli/main.ts")];

const SAY_PEAK = 'process.on("exit", () => console.error("peak " + process.resourceUsage().maxRSS))';
const MEASURED = [process.execPath, `--import=data:text/javascript,${SAY_PEAK}`, ...MELEE.slice(1)];
const peakOf = ({ stderr }: CliResult) => Number(/peak (\d+)/.exec(stderr)?.[1]) * 1024;

let source: Runtime;
let path: string;
let backup: CliResult;

// 500 MB of rows and 500 MB of files, which compress well, and a file of 8 MB that does not.
beforeAll(async () => {
  source = await createTestRuntime();
  await source.db.$client`
    insert into audit_trail (action, subject, detail)
    select 'filler', number, repeat('x', 25000) from generate_series(1, 20000) as number`;
  const block = Buffer.alloc(MB, "a large file");
  await source.blobs.put(
    (async function* () {
      for (let count = 0; count < 500; count++) yield block;
    })(),
  );
  await source.blobs.put(randomBytes(8 * MB));
  path = await newArchivePath();
  backup = await runCli(["backup", path], { variables: source.env.variables, command: MEASURED });
});

test("neither a backup nor a restore holds a table or a file in memory", async () => {
  const target = await emptyTarget();
  const restore = await runCli(["restore", path], { variables: target.variables, command: MEASURED });
  for (const result of [backup, restore]) {
    expect(result).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/20,00\d rows and 2 stored files/),
    });
    expect(peakOf(result)).toBeLessThan(450 * MB);
  }
  expect(await connectTo(target)`select sum(length(detail))::int from audit_trail`).toEqual([{ sum: 5e8 }]);
});

test("a backup can go down a pipe, and fails if its reader does", async () => {
  const small = await createTestRuntime();
  const piped = await newArchivePath();
  const through = (reader: string, { env }: Runtime) =>
    runCli([], {
      variables: env.variables,
      command: ["bash", "-o", "pipefail", "-c", `"$@" backup - | ${reader}`, "-", ...MELEE],
    });

  expect(await through(`cat > ${piped}`, small)).toMatchObject({ status: 0 });
  expect(await runCli(["restore", "--check", piped])).toMatchObject({ status: 0 });
  expect(await through("head -c 1 > /dev/null", source)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("No backup was made"),
  });
});

test("a backup onto a disk that is too small says so, and leaves nothing", async () => {
  const disk = await smallDisk(2);
  const result = await runCli(["backup", join(disk.inside, "arena.tar.gz")], {
    variables: source.env.variables,
    command: [...disk.enter, ...MELEE],
  });
  expect(result).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("The disk is full. No backup was made."),
  });
  expect(readdirSync(disk.path)).toEqual([]);
});

test.each([
  ["no room for a database", 20, { DATABASE_URL: undefined }],
  ["room for a database but not for the files", 200, { DATABASE_URL: undefined }],
  ["an external database", 100, {}],
])(
  "a restore onto a disk with %s says that it is full, and leaves nothing",
  async (_, megabytes, variables) => {
    const disk = await smallDisk(megabytes);
    const target = await emptyTarget(variables);
    const result = await runCli(["restore", path], {
      variables: { ...target.variables, MELEE_HOME: join(disk.inside, "new/home") },
      command: [...disk.enter, ...MELEE],
    });
    expect(result).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("The disk is full. Nothing was restored."),
    });
    expect(await contentsOf({ ...target, home: disk.path })).toEqual([]);
  },
);

test("a restore that is signalled is undone, and one that is killed keeps the home shut and the database empty", async () => {
  const target = await emptyTarget();
  async function interrupt(signal: NodeJS.Signals) {
    const restore = startCli(["restore", path], target);
    afterwards(() => restore.stop("SIGKILL"));
    await restore.waitFor(/Restoring/);
    return restore.stop(signal);
  }

  expect(await interrupt("SIGTERM")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Stopped."),
  });
  expect(await contentsOf(target)).toEqual([]);

  await interrupt("SIGKILL");
  expect(await runCli(["export"], target)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("If it was killed"),
  });
  rmSync(target.home, { recursive: true });
  expect(await connectTo(target)`select from pg_tables where schemaname = 'public'`).toHaveLength(0);
});
