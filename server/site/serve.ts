import { Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Runtime } from "../services/runtime.ts";
import { logConsole } from "./console.ts";
import { frontDoor } from "./door.ts";
import type { Listener } from "./listen.ts";
import { closeSiteRuntime } from "./runtime.ts";

type CreateNext = typeof import("next").default;

export type Site = {
  handle: Parameters<Listener["answerWith"]>[0];
  stop(patience: AbortSignal): Promise<void>;
};

/** Starts Next in this process: on the built site or, with `dev`, on the sources. */
export async function startSite(runtime: Runtime, listener: Listener, dev: boolean): Promise<Site> {
  const { root } = runtime.env;
  Object.assign(process.env, {
    DATABASE_URL: runtime.databaseUrl,
    MELEE_HOME: runtime.env.home,
    MELEE_ROOT: root,
    MELEE_LISTEN_HOST: listener.host,
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Next would read .env files, and the site would then have keys that the worker lacks.
    __NEXT_PROCESSED_ENV: "true",
  });

  if (!dev) logConsole(runtime.log);

  // Next reads those variables as it loads, so it cannot be a static import.
  const createNext: CreateNext = createRequire(join(root, "package.json"))("next");
  const app = createNext({
    dev,
    dir: root,
    hostname: listener.host,
    port: listener.port,
    // Next takes every request with an `Upgrade` header from the server that it is given, and answers only those of
    // its own reloading. Java's client and `curl --http2` send one with ordinary requests.
    httpServer: dev ? listener.server : new Server(),
  });
  await app.prepare();
  const { address: boundTo } = listener.server.address() as AddressInfo;
  return {
    handle: frontDoor(runtime, { dev, boundTo }, app.getRequestHandler()),
    async stop(patience) {
      await listener.drain(patience);
      listener.close();
      await app.close();
      await closeSiteRuntime();
    },
  };
}
