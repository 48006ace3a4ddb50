import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CreateBucketCommand, PutObjectCommand, S3Client } from "@aws-sdk/client-s3";
import { locate } from "#scripts/programs/locate.js";
import { obtain } from "#scripts/programs/obtain.js";
import { readEnv } from "#server/env.ts";
import { afterwards } from "./afterwards.ts";
import { occupyPort } from "./ports.ts";
import { testVariables } from "./variables.ts";

const SEAWEEDFS = {
  title: "SeaweedFS",
  name: "seaweedfs",
  conda: "seaweedfs=4.18",
  system: { brew: "seaweedfs" },
  find: (machine) => locate("weed", machine)[0],
};

const START_MS = 120_000;

const PORT_FLAGS = ["master", "volume", "filer", "s3"].flatMap((part) => [
  `${part}.port`,
  `${part}.port.grpc`,
]);

/** Melee's keys can use a bucket, and cannot make one. */
const ACTIONS = { admin: ["Admin"], melee: ["Read", "Write", "List"] };

/** A real S3 server on loopback, which asks for keys. It stops after the test that started it, or else the file. */
export async function startSeaweed() {
  const weed = await obtain(SEAWEEDFS, readEnv(testVariables()));
  const folder = await mkdtemp(join(tmpdir(), "seaweed-"));
  const secrets = { admin: randomUUID(), melee: randomUUID() };
  const identities = Object.entries(ACTIONS).map(([name, actions]) => ({
    name,
    actions,
    credentials: [{ accessKey: name, secretKey: secrets[name] }],
  }));
  await writeFile(join(folder, "identities.json"), JSON.stringify({ identities }));

  const held = await Promise.all(PORT_FLAGS.map(occupyPort));
  await Promise.all(held.map(({ release }) => release()));
  const ports = Object.fromEntries(PORT_FLAGS.map((flag, index) => [flag, held[index]?.port]));
  const flags = {
    ...ports,
    dir: folder,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    "master.telemetry": false,
    "master.peers": "none",
    "master.volumeSizeLimitMB": 256,
    "volume.max": 500,
    "volume.minFreeSpace": "100MiB",
    "filer.localSocket": join(folder, "filer.sock"),
    s3: true,
    "s3.config": join(folder, "identities.json"),
    "s3.ip.bind": "127.0.0.1",
    "s3.localSocket": join(folder, "s3.sock"),
    "s3.port.iceberg": 0,
  };
  const server = spawn(
    weed,
    ["server", ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    {
      cwd: folder,
      env: { HOME: folder, TMPDIR: folder } as Record<string, string> as NodeJS.ProcessEnv,
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  let log = "";
  server.stderr.on("data", (text) => (log = (log + text).slice(-4000)));
  const ended = once(server, "exit");

  const endpoint = `http://127.0.0.1:${ports["s3.port"]}`;
  const credentials = { accessKeyId: "admin", secretAccessKey: secrets.admin };
  const admin = new S3Client({ endpoint, credentials, region: "us-east-1", forcePathStyle: true });
  afterwards(async () => {
    admin.destroy();
    server.kill("SIGKILL");
    await ended;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  // At the top of a file, no test's time limit would end this.
  const deadline = Date.now() + START_MS;
  async function patiently(request: () => Promise<unknown>) {
    while (!(await request().then(Boolean, () => false))) {
      const hasDied = await Promise.race([ended, sleep(200)]);
      if (hasDied || Date.now() > deadline) throw new Error(`SeaweedFS did not start: ${log}`);
    }
  }
  const Bucket = "melee";
  await patiently(() => admin.send(new CreateBucketCommand({ Bucket })));
  await patiently(() => admin.send(new PutObjectCommand({ Bucket, Key: "ready", Body: Buffer.alloc(4096) })));

  return {
    endpoint,
    admin,
    /** An empty place for one arena's files: `storage` for its `melee.yaml`, and the variables that hold its keys. */
    createBucket: async () => ({
      storage: {
        bucket: Bucket,
        prefix: randomUUID(),
        endpoint,
        accessKeyIdEnv: "S3_KEY_ID",
        secretAccessKeyEnv: "S3_SECRET",
      },
      variables: { S3_KEY_ID: "melee", S3_SECRET: secrets.melee },
    }),
  };
}
