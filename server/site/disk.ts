import { readEnv } from "../env.ts";
import { isDatabaseDiskFull, isDiskFull } from "../services/storage/room.ts";
import { siteRuntime } from "./runtime.ts";

export async function isSiteDiskFull(): Promise<boolean> {
  return siteRuntime().then(isDiskFull, () => isDatabaseDiskFull(readEnv()));
}
