import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { processes } from "#db/schema/process.ts";
import { readEnv } from "#server/env.ts";
import { deleteBattle } from "#server/services/battles/delete.ts";
import { checkStorage } from "#server/services/doctor/storage.ts";
import { attend } from "#server/services/processes/attend.ts";
import { connectRuntime } from "#server/services/runtime.ts";
import { blobsFolder, localBlobStore } from "#server/store/blobs.ts";
import { sweepBlobs } from "#server/store/loose-blobs.ts";
import { PART_BYTES } from "#server/store/s3/upload.ts";
import { startWorker } from "#server/worker/worker.ts";
import { anHourAgo, blobContract, hashOf, inAnHour, inChunks } from "#tests/contract/blobs/contract.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { entryOf, startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { writeConfig } from "#tests/support/config.ts";
import { createTestFolder, createTestRuntime } from "#tests/support/database.ts";
import { freePort } from "#tests/support/ports.ts";
import { call, fairJudge, say, steps } from "#tests/support/scripted-provider.ts";
import { startSeaweed } from "#tests/support/seaweed.ts";
import { startSite } from "#tests/support/site.ts";
import { ageFiles, verifiedTexts } from "#tests/support/stored-files.ts";
import { startRelay } from "./relay.ts";

const s3 = await startSeaweed();

async function openOnS3(changes: object = {}, otherVariables: object = {}) {
  const { storage, variables } = await s3.createBucket();
  return createTestRuntime({
    config: { storage: { ...storage, ...changes } },
    variables: { ...variables, ...otherVariables },
  });
}

async function openBehindRelay() {
  const relay = await startRelay(s3.endpoint);
  const runtime = await openOnS3({ endpoint: relay.endpoint });
  return { relay, runtime, blobs: runtime.blobs };
}

describe("the contract", () =>
  blobContract(async () => {
    const runtime = await openOnS3();
    return { blobs: runtime.blobs, age: () => ageFiles(runtime) };
  }));

describe("a bucket in trouble", () => {
  test("requests that fail are made again, and a download that breaks goes on from where it was", async () => {
    const { relay, blobs } = await openBehindRelay();
    const content = randomBytes(PART_BYTES + 5000);
    let requests = 0;
    relay.meddle = () => (["drop", 503, undefined] as const)[requests++ % 3];
    const { sha256 } = await blobs.put(inChunks(content, 100_000));

    const ranges: unknown[] = [];
    relay.meddle = ({ headers }) => (ranges.push(headers.range) < 3 ? "cut" : undefined);
    expect(hashOf(await blobs.read(sha256))).toBe(hashOf(content));
    expect(ranges).toEqual([
      undefined,
      expect.stringMatching(/^bytes=\d+-$/),
      expect.stringMatching(/^bytes=\d+-$/),
    ]);
  });

  test("an upload reads no further ahead than the part that it is sending", async () => {
    const { relay, blobs } = await openBehindRelay();
    let read = 0;
    async function* long() {
      for (; read < 5 * PART_BYTES; read += 2 ** 20) yield Buffer.alloc(2 ** 20, read / 2 ** 20);
    }
    const ahead: number[] = [];
    relay.meddle = ({ url }) => {
      const part = Number(/partNumber=(\d+)/.exec(url ?? "")?.[1]);
      if (part) ahead.push(read / PART_BYTES - part);
      return undefined;
    };
    await blobs.put(long());
    expect(ahead).toHaveLength(5);
    expect(Math.max(...ahead)).toBeLessThanOrEqual(0);
  });

  test("a put that finds its blob just before the sweep deletes it has the blob brought back", async () => {
    const { relay, runtime, blobs } = await openBehindRelay();
    const content = Buffer.from("wanted at the last moment");
    const { sha256 } = await blobs.put(content);
    await ageFiles(runtime);
    relay.meddle = async ({ method, url }) => {
      if (method === "DELETE" && !url?.includes(".leaving")) await blobs.put(content);
      return undefined;
    };
    expect(await blobs.discard(sha256, anHourAgo())).toBe(false);
    expect(await verifiedTexts(blobs)).toEqual([String(content)]);
  });

  test("a sweep that is cut off half way leaves the blob readable, and the next one finishes", async () => {
    const { relay, runtime, blobs } = await openBehindRelay();
    const { sha256 } = await blobs.put(Buffer.from("on its way out"));
    await ageFiles(runtime);
    relay.meddle = ({ method, url }) => (method === "DELETE" && url?.includes(".leaving") ? 400 : undefined);
    await expect(blobs.discard(sha256, anHourAgo())).rejects.toThrow("answered with status 400");
    expect(await verifiedTexts(blobs)).toEqual(["on its way out"]);
    relay.meddle = () => undefined;
    expect(await blobs.discard(sha256, anHourAgo())).toBe(true);
    expect(await verifiedTexts(blobs)).toEqual([]);
  });

  test.each([
    ["no such bucket", { bucket: "absent" }, {}, /"absent" does not exist\. Create it/],
    ["a wrong secret", {}, { S3_SECRET: "not-the-secret" }, /refused Melee's keys/],
    ["an unknown key", {}, { S3_KEY_ID: "nobody" }, /refused Melee's keys/],
    ["a key that is not set", {}, { S3_SECRET: undefined }, /S3_SECRET, which should hold a key/],
  ])("%s stops a put, and the doctor names it", async (_, changes, variables, words) => {
    const { blobs, env, config } = await openOnS3(changes, variables);
    await expect(blobs.put(Buffer.from("x"))).rejects.toMatchObject({ code: "unavailable" });
    const { status, detail, fix } = await checkStorage(env, config);
    expect([status, `${detail} ${fix}`]).toEqual(["problem", expect.stringMatching(words)]);
    expect(`${detail} ${fix}`).not.toContain("not-the-secret");
  });

  test("the doctor names keys that may not list uploads", async () => {
    const { relay, runtime } = await openBehindRelay();
    expect((await checkStorage(runtime.env, runtime.config)).status).toBe("ok");
    relay.meddle = ({ url }) => (/[?&]uploads\b/.test(url ?? "") ? 403 : undefined);
    expect((await checkStorage(runtime.env, runtime.config)).status).toBe("problem");
  });

  test("with its server down, a command says so and spends nothing", async () => {
    const { env } = await openOnS3({ endpoint: `http://127.0.0.1:${await freePort()}` });
    const { status, stderr } = await runCli(["demo"], { variables: env.variables });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^melee: The bucket "melee" cannot be reached \(ECONNREFUSED\)\..*\n$/),
    ]);
  });
});

describe("an arena on S3", () => {
  const players = {
    judge: fairJudge({
      command: ({ path }) => `cat ${path}/out.txt`,
      quality: (_, output) => (output.includes("the input") ? 9 : 2),
    }),
    good: steps(
      call("exec", { command: "cp in.txt out.txt; head -c 9000000 /dev/zero > big" }),
      say("Done."),
    ),
    poor: steps(call("write", { path: "out.txt", content: "a guess" }), say("Done.")),
  };
  const files = [{ path: "in.txt", content: Buffer.from("the input") }];
  const TEXTS = ["9000000 bytes", "a guess", "the input"];

  /** Another machine of the same arena, with a home of its own. */
  async function joinFromNewHome({ env, databaseUrl }, config: object, variables: object) {
    const home = await createTestFolder();
    await writeConfig(home, config);
    const runtime = await connectRuntime(
      readEnv({ ...env.variables, ...variables, MELEE_HOME: home }),
      databaseUrl,
    );
    afterwards(runtime.close);
    return runtime;
  }

  test("a battle that one home takes is worked in another, waits out the bucket, and is served by the built site", async () => {
    const arena = await startArena(players, { concurrency: 0 });
    const relay = await startRelay(s3.endpoint);
    const { storage, variables } = await s3.createBucket();
    const config = { ...arena.provider.config(), storage: { ...storage, endpoint: relay.endpoint } };
    const web = await joinFromNewHome(arena.runtime, config, variables);
    const worker = await joinFromNewHome(arena.runtime, config, variables);
    const context = { ...arena.member.context, ...web };
    const { id } = await arena.submit({ files }, context);

    relay.meddle = ({ method }) => (method === "PUT" ? 503 : undefined);
    afterwards((await startWorker(worker)).stop);
    const waited = await arena.events(id, ({ type }) => type === "storage.waiting");
    expect(waited.at(-1)).toMatchObject({ reason: expect.stringContaining("answered with status 503") });
    relay.meddle = () => undefined;
    const battle = await arena.ended(id);
    expect(battle.performance).toEqual([["lab/good"], ["lab/poor"]]);
    expect(battle.entries.map(({ attempts }) => attempts)).toEqual([1, 1]);
    for (const { env } of [web, worker]) expect(await verifiedTexts(localBlobStore(env.home))).toEqual([]);
    expect(await verifiedTexts(web.blobs)).toEqual(TEXTS);

    // Here the SDK finds the keys by itself, in the first place that it looks.
    const { accessKeyIdEnv: _id, secretAccessKeyEnv: _secret, ...unnamed } = storage;
    const site = await startSite({
      config: { storage: unnamed },
      args: ["--no-worker"],
      variables: {
        DATABASE_URL: web.databaseUrl,
        AWS_ACCESS_KEY_ID: variables.S3_KEY_ID,
        AWS_SECRET_ACCESS_KEY: variables.S3_SECRET,
      },
    });
    afterwards(site.stop);
    const url = `${site.url}/api/v1/battles/${id}/entries/${entryOf(battle, "good").label}/files/out.txt`;
    const part = await fetch(url, { headers: { range: "bytes=4-" } });
    expect([part.status, await part.text()]).toEqual([206, "input"]);

    await deleteBattle(context, { id });
    await ageFiles(web);
    await sweepBlobs(web.db, web.blobs);
    expect(await verifiedTexts(web.blobs)).toEqual([]);
  });

  test("an arena moves its files to a bucket, and can read each of them all the while", async () => {
    const { runtime, run, provider } = await startArena(players);
    await run({ files });
    const { home } = runtime.env;
    const local = localBlobStore(home);
    const { storage, variables } = await s3.createBucket();
    const melee = (...args: string[]) =>
      runCli(args, { variables: { ...runtime.env.variables, ...variables } });
    expect(await melee("storage", "move")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Set `storage`"),
    });

    await writeConfig(home, { ...provider.config(), storage });
    const restarted = await connectRuntime(
      readEnv({ ...runtime.env.variables, ...variables }),
      runtime.databaseUrl,
    );
    afterwards(restarted.close);
    const elsewhere = await joinFromNewHome(runtime, { storage }, variables);
    expect([await verifiedTexts(restarted.blobs), await verifiedTexts(elsewhere.blobs)]).toEqual([TEXTS, []]);
    expect(await checkStorage(restarted.env, restarted.config)).toMatchObject({
      status: "note",
      fix: "melee storage move",
    });

    const unrestarted = attend(runtime, { name: "server", runsTrials: false });
    await unrestarted.checkIn();
    await runtime.db.update(processes).set({ seenAt: inAnHour() });
    expect(await melee("storage", "move")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/The server \d+ on .* runs without `storage`/),
    });
    await unrestarted.leave();

    expect((await melee("storage", "move", "--keep")).stdout).toBe(
      "Copied 3 files (8.6 MB) to the bucket.\n",
    );
    expect([await verifiedTexts(local), await verifiedTexts(elsewhere.blobs)]).toEqual([TEXTS, TEXTS]);

    const { sha256: rotten } = await local.put(Buffer.from("about to rot"));
    await writeFile(join(blobsFolder(home), rotten.slice(0, 2), rotten), "rotten");
    const moved = await melee("storage", "move", "--json");
    expect([moved.status, JSON.parse(moved.stdout)]).toEqual([
      1,
      { files: 3, bytes: 9_000_016, damaged: [rotten] },
    ]);
    expect(await Array.fromAsync(local.list())).toEqual([{ sha256: rotten, bytes: 6 }]);
    expect(String(await restarted.blobs.read(hashOf("the input")))).toBe("the input");
  });
});
