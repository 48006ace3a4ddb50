import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BUBBLEWRAP } from "#scripts/programs/bubblewrap.js";
import { obtain } from "#scripts/programs/obtain.js";
import { readEnv } from "#server/env.ts";
import { afterwards } from "./afterwards.ts";
import { testVariables } from "./variables.ts";

const MB = 2 ** 20;

/** A real filesystem of a few megabytes, mounted in a namespace of its own. It needs no root. */
export async function smallDisk(megabytes: number) {
  const bwrap = await obtain(BUBBLEWRAP, readEnv(testVariables()));
  const inside = await mkdtemp(join(tmpdir(), "disk-"));
  const user = ["--unshare-user", "--uid", "1000", "--gid", "1000"];
  const mounts = ["--dev-bind", "/", "/", "--size", String(megabytes * MB), "--tmpfs", inside];
  const holder = spawn(bwrap, [...user, ...mounts, "sh", "-c", "echo $$; exec cat"], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(holder, "exit");
  afterwards(async () => {
    holder.stdin.end();
    await ended;
    await rm(inside, { recursive: true });
  });
  const [said] = await Promise.race([once(holder.stdout, "data"), ended]);
  if (!Buffer.isBuffer(said)) throw new Error("bubblewrap could not mount a small disk.");
  const pid = String(said).trim();
  const path = `/proc/${pid}/root${inside}`;
  const filler = join(path, "filler");

  return {
    /** Where this process finds it. */
    path,
    /** Where a command that starts with `enter` finds it. Postgres needs that. */
    inside,
    enter: ["nsenter", `--target=${pid}`, "--user", "--mount", "--preserve-credentials"],
    /** Takes up every byte, as some other program might. */
    async fill() {
      const zeros = Buffer.alloc(MB);
      const more = Array.from({ length: megabytes + 1 }, () => zeros);
      await writeFile(filler, more, { flag: "a" }).catch((error) => {
        if (error.code !== "ENOSPC") throw error;
      });
    },
    free: () => rm(filler),
  };
}
