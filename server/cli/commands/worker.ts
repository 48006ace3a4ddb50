import { Command } from "commander";
import { MeleeError } from "#lib/errors.ts";
import type { Listener } from "../../site/listen.ts";
import { numberIn, parseHost, parsePort } from "../arguments.ts";
import { tell } from "../output.ts";
import { type Defer, type Patience, runUntilStopped } from "../until-stopped.ts";

type Options = { concurrency?: number; port?: number; host?: string };

export const workerCommand = new Command("worker")
  .description("run trials from the queue, without the site")
  .option(
    "--concurrency <n>",
    "trials at once (default: by cores and memory)",
    numberIn({ min: 1, max: 10_000, whole: true }),
  )
  .option("--port <port>", "serve /metrics, /api/health and /api/live; 0 takes a free port", parsePort)
  .option("--host <host>", "address to serve them on (default: 127.0.0.1)", parseHost)
  .action((options: Options) => runUntilStopped((defer, patience) => work(options, defer, patience)));

async function work(options: Options, defer: Defer, patience: Patience): Promise<void> {
  const listener = await listenForProbes(options);
  if (listener) defer(listener.close);

  const { openRuntime } = await import("../../services/open-runtime.ts");
  const runtime = await openRuntime();
  defer(runtime.close);

  const { whyNoTrials } = await import("../../services/guard/worker.ts");
  const refusal = await whyNoTrials(runtime);
  if (refusal) throw new MeleeError("bad_input", refusal);

  const { startWorker } = await import("../../worker/worker.ts");
  const worker = await startWorker(runtime, options);
  defer(() => worker.stop(patience(runtime.config.worker.drainSeconds)));

  const { startAttendance } = await import("../../worker/attendance.ts");
  defer(startAttendance(runtime, { name: "worker", runsTrials: true }).stop);

  listener?.probes.enter("ready", runtime);
  defer(() => listener?.probes.enter("draining", runtime));
  tell("The worker is ready.");
}

async function listenForProbes({ port, host }: Options): Promise<Listener | undefined> {
  if (port === undefined) {
    if (host !== undefined) throw new MeleeError("bad_input", "--host needs --port.");
    return undefined;
  }
  const [{ listen }, { refuse }] = await Promise.all([
    import("../../site/listen.ts"),
    import("../../site/probes.ts"),
  ]);
  const listener = await listen({ host: host ?? "127.0.0.1", port });
  const absent = new MeleeError("not_found", "A worker serves only /metrics, /api/health and /api/live.");
  listener.answerWith((_, response) => refuse(response, absent));
  tell(`Its probes and metrics are at ${listener.url}`);
  return listener;
}
