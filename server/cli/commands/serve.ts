import { Command } from "commander";
import { parseHost, parsePort } from "../arguments.ts";
import { tell } from "../output.ts";
import { type Defer, type Patience, runUntilStopped } from "../until-stopped.ts";

type Options = { port: number; host: string; worker: boolean; dev?: boolean };

/** What requests in flight still have when trials have taken the whole drain. */
const LAST_REQUESTS_SECONDS = 5;

export const serveCommand = new Command("serve")
  .description("run the site, with its database and a worker")
  .option("--port <port>", "port to listen on; 0 takes a free one", parsePort, 3000)
  .option("--host <host>", "address to listen on", parseHost, "127.0.0.1")
  .option("--no-worker", "leave the trials to `melee worker`")
  .option("--dev", "in a checkout, compile pages as they are edited")
  .action((options: Options) => runUntilStopped((defer, patience) => serve(options, defer, patience)));

async function serve(options: Options, defer: Defer, patience: Patience): Promise<void> {
  const { listen } = await import("../../site/listen.ts");
  const listener = await listen({ host: options.host, port: options.port });
  defer(listener.close);

  const { openRuntime } = await import("../../services/open-runtime.ts");
  const runtime = await openRuntime();
  defer(runtime.close);

  const { startGuard } = await import("../../worker/guard.ts");
  const guard = await startGuard(runtime, options.host);
  defer(guard.stop);

  const { buildSite } = await import("#scripts/setup/site.js");
  if (!options.dev) await buildSite(runtime.env);

  const { startSite } = await import("../../site/serve.ts");
  const site = await startSite(runtime, listener, options.dev ?? false);
  const { drainSeconds } = runtime.config.worker;
  defer(() => site.stop(patience(drainSeconds + LAST_REQUESTS_SECONDS)));

  // It starts after the site, and so stops before it: people can watch its last trials.
  if (options.worker) {
    const { startWorker } = await import("../../worker/worker.ts");
    const worker = await startWorker(runtime, {});
    defer(() => worker.stop(patience(drainSeconds)));
  }

  const { startAttendance } = await import("../../worker/attendance.ts");
  defer(startAttendance(runtime, { name: "server", runsTrials: options.worker }).stop);

  const { createAdminLink } = await import("../../services/accounts/admin-link.ts");
  const adminPath = await createAdminLink(runtime);
  const url = runtime.env.siteUrl ?? listener.url;
  const lines = [`Melee is running at ${listener.url}`];
  if (adminPath) lines.push(`To make the first admin, open ${new URL(adminPath, url)}`);
  process.stdout.write(`${lines.join("\n")}\n`);
  listener.answerWith(site.handle);
  listener.probes.enter("ready", runtime);
  if (guard.warning) tell(guard.warning);
  if (runtime.config.mail && !runtime.env.siteUrl) {
    tell("Sign-up and password reset will fail until MELEE_URL is set: mailed links are made from it.");
  }
  if (!options.worker) tell("Battles will wait until `melee worker` runs.");

  if (!options.dev) {
    const { buildGuestImageInBackground } = await import("../../services/image/build.ts");
    defer(buildGuestImageInBackground(runtime).stop);
  }
  defer(() => listener.probes.enter("draining", runtime));
}
