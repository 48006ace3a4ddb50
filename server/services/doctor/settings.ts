import { constants, existsSync } from "node:fs";
import { access, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Config } from "#lib/contracts/config.ts";
import { type Env, readEnv } from "../../env.ts";
import { readConfig } from "../../store/config.ts";
import { freeBytesIn, RESERVE_BYTES } from "../../store/room.ts";
import { type Finding, failure, note, ok, problem } from "./finding.ts";

const GIGABYTE = 1e9;
const LITTLE_ROOM = 2 * GIGABYTE;

/** Each variable is tried alone, so that the other checks can go on without the bad ones. */
export function checkVariables(variables: Env["variables"]): { env: Env; findings: Finding[] } {
  const findings: Finding[] = [];
  const good = Object.entries(variables).filter(([name, value]) => {
    try {
      return readEnv({ [name]: value });
    } catch (error) {
      findings.push(failure(name, error, `Correct ${name}, or unset it.`));
      return false;
    }
  });
  return { env: readEnv(Object.fromEntries(good)), findings };
}

/** A folder that does not exist yet is judged by the nearest one above it that does. */
export async function checkFolder(name: string, folder: string, variable: string): Promise<Finding> {
  const fix = `Set ${variable} to a folder that you can write to.`;
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);
  try {
    if (!(await stat(existing)).isDirectory()) return problem(name, `${existing} is not a folder.`, fix);
    await access(existing, constants.W_OK | constants.X_OK);
    const free = await freeBytesIn(existing);
    if (!Number.isFinite(free)) return ok(name, folder);
    const detail = `${folder}, with ${(free / GIGABYTE).toFixed(1)} GB free`;
    if (free >= LITTLE_ROOM) return ok(name, detail);
    const cure = `Make room, or set ${variable} to a folder on another disk.`;
    return free > RESERVE_BYTES
      ? note(name, `${detail}. That is little.`, cure)
      : problem(name, `${detail}. The disk is full.`, cure);
  } catch (error) {
    return failure(name, error, fix);
  }
}

export async function checkConfig({ home }: Env): Promise<{ config?: Config; finding: Finding }> {
  const path = join(home, "melee.yaml");
  try {
    const config = await readConfig(home);
    return { config, finding: ok("melee.yaml", existsSync(path) ? path : "none, so the defaults apply") };
  } catch (error) {
    return { finding: failure("melee.yaml", error, `Correct ${path}.`) };
  }
}
