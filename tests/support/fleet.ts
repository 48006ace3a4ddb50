import { readEnv } from "#server/env.ts";
import { connectRuntime, type Runtime } from "#server/services/runtime.ts";
import { afterwards } from "./afterwards.ts";
import type { Script } from "./scripted-provider.ts";
import type { Variables } from "./variables.ts";

/** The same arena as another process has it: with its own connections, queue and listeners. */
export async function anotherRuntime(
  { env, databaseUrl }: Runtime,
  variables: Variables = {},
): Promise<Runtime> {
  const runtime = await connectRuntime(readEnv({ ...env.variables, ...variables }), databaseUrl);
  afterwards(runtime.close);
  return runtime;
}

/** Keeps a model's calls waiting until `release`. */
export function heldBack(then: Script) {
  const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const script: Script = async (conversation) => {
    reached.resolve();
    await released.promise;
    return then(conversation);
  };
  return { script, reached: reached.promise, release: released.resolve };
}

/** For `vi.waitFor`, on a machine that may be busy. */
export const IN_TIME = { timeout: 50_000, interval: 20 };
