import { OUTCOMES } from "#lib/contracts/trial.ts";
import { messageOf } from "#lib/errors.ts";
import type { Money } from "#lib/pricing/money.ts";
import { storageFaultIn } from "#lib/storage-fault.ts";
import { FileError, SandboxError } from "../sandbox/sandbox.ts";
import type { Attempt, Driver } from "./attempt.ts";
import { TrialClock } from "./clock.ts";
import { Conversation } from "./conversation.ts";
import { runLoop } from "./loop.ts";
import { outlastStorageFaults } from "./outlast.ts";
import { specOf } from "./tool-call.ts";
import type { Ending, Trial, TrialHost, TrialResult } from "./trial.ts";

/** Runs one attempt at a trial, from a fresh sandbox to its stored workspace. */
export async function runTrial(trial: Trial, host: TrialHost, driver?: Driver): Promise<TrialResult> {
  const { agent, model, limits } = trial;
  const { backend, blobs, ledger, log } = host;
  const onProxyConnection = driver?.relay(host.onProxyConnection) ?? host.onProxyConnection;
  const clock = new TrialClock(limits.timeoutSeconds);
  const conversation = new Conversation(trial, log, clock);
  const releases: (() => Promise<void>)[] = [];
  const resultOf = (ending: Ending): TrialResult => ({
    ...ending,
    tally: conversation.tally,
    answer: conversation.answer,
    artifacts: [],
    skipped: [],
  });

  await log.append({
    type: "trial.started",
    model: model.id,
    settings: model.settings,
    limits,
    tools: driver ? [] : agent.tools.map(specOf),
    harness: driver?.harness,
    sandbox: backend.kind,
  });

  try {
    const sandbox = await backend
      .start({ onProxyConnection, program: driver?.program, signal: host.signal })
      .catch((cause: unknown) => {
        throw new SandboxError(messageOf(cause), { cause });
      });
    releases.push(() => sandbox.close());
    for (const [folder, files] of Object.entries(trial.folders)) await sandbox.copyIn(folder, files, blobs);
    const notSetUp = await trial.setUp?.(sandbox, host.signal);
    if (notSetUp) return resultOf(notSetUp);

    const signal = AbortSignal.any([host.signal, clock.signal]);
    const defer = (release: () => Promise<void>): void => void releases.push(release);
    const moneyLeft = (): Money => conversation.allowance.money;
    const tools = { sandbox, blobs, ledger, vision: model.vision, signal, defer, moneyLeft };
    const result = resultOf(await runOnClock({ trial, host, clock, conversation, tools }, driver));
    if (!OUTCOMES[result.outcome].counted) return result;
    await trial.windUp?.(sandbox, host.signal);
    if (!trial.keepWorkspace) return result;

    const { files, skipped } = await outlastStorageFaults(host, () => sandbox.copyOut(blobs));
    await Promise.allSettled(releases.splice(0).map((release) => release()));
    await outlastStorageFaults(host, () => trial.inspect?.({ artifacts: files, skipped }, host));
    return { ...result, artifacts: files, skipped };
  } catch (error) {
    host.signal.throwIfAborted();
    if (storageFaultIn(error)) throw error;
    // Tools' file errors go to the model, so one that gets here is from copying files in or out.
    if (error instanceof SandboxError || error instanceof FileError)
      return resultOf({ outcome: "sandbox_error", detail: error.message });
    throw error;
  } finally {
    await Promise.allSettled(releases.map((release) => release()));
  }
}

/** The clock starts only now, with the sandbox ready and its files in place. */
async function runOnClock(attempt: Attempt, driver: Driver | undefined): Promise<Ending> {
  const { clock, trial, host } = attempt;
  clock.start();
  try {
    return await (driver ? driver.run(attempt) : runLoop(attempt));
  } catch (error) {
    if (host.signal.aborted || !clock.signal.aborted || !isAbort(error, clock.signal)) throw error;
    return { outcome: "timed_out", detail: `Its ${trial.limits.timeoutSeconds} seconds ran out.` };
  } finally {
    clock.stop();
  }
}

/** Some of Node's own functions reject with an error of their own, and the reason as its cause. */
function isAbort(error: unknown, signal: AbortSignal): boolean {
  return error === signal.reason || (error instanceof Error && error.cause === signal.reason);
}
