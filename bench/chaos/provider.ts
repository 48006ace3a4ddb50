import { setTimeout as sleep } from "node:timers/promises";
import type { Conversation } from "#server/engine/scripted/conversation.ts";
import { handoverIn } from "#server/engine/scripted/judging.ts";
import type { Reply, Script } from "#server/engine/scripted/script.ts";
import { startScriptedServer } from "#server/engine/scripted/server.ts";
import { call, fairJudge, say, steps } from "#tests/support/scripted-provider.ts";
import type { Call } from "./evidence.ts";

const FAILING = 0.1;
const FAILURES = [500, 502, 503, 429];
const LATENCY_MS = { least: 300, most: 1200 };
const OUTPUT_TOKENS = 100;

/** USD per million tokens. */
const PRICE = { input: 2, output: 10 };
export const KEY_VARIABLE = "CHAOS_KEY";

const player = (quality: number): Script =>
  steps(
    call("exec", { command: `echo ${quality} > work.txt` }),
    call("read", { path: "work.txt" }),
    say("Done."),
  );

const judge = fairJudge({
  command: ({ path }) => `cat ${path}/work.txt`,
  quality: (_entry, output) => Number.parseInt(output, 10) || 0,
});

const SCRIPTS: Record<string, Script> = { good: player(8), fair: player(6), poor: player(3), judge };

export const CONTESTANTS = ["lab/good", "lab/fair", "lab/poor"];

export const taskOf = (battle: number): string => `Do piece of work number ${battle}.`;

export type ChaosProvider = { config: object; calls: Call[]; close(): Promise<void> };

/**
 * Logs every call as it arrives. Each worker has a key of its own, which says who called, and each reply has a count of
 * input tokens of its own, by which it can be found in the ledger.
 */
export async function startChaosProvider(random: () => number): Promise<ChaosProvider> {
  const calls: Call[] = [];

  async function answer(model: string, script: Script, conversation: Conversation): Promise<Reply> {
    const input = 1000 + calls.length;
    const refused = random() < FAILING;
    const logged: Call = {
      at: Date.now(),
      worker: conversation.apiKey ?? "",
      battle: Number(/work number (\d+)/.exec(conversation.task)?.[1]),
      part: partOf(model, conversation),
      input,
      microUsd: refused ? null : input * PRICE.input + OUTPUT_TOKENS * PRICE.output,
    };
    calls.push(logged);
    await sleep(LATENCY_MS.least + random() * (LATENCY_MS.most - LATENCY_MS.least));
    logged.answeredAt = Date.now();
    if (refused)
      return { error: { status: FAILURES[input % FAILURES.length] ?? 500, message: "Try again." } };
    return signed(await script(conversation), input);
  }

  const server = await startScriptedServer(
    Object.fromEntries(
      Object.entries(SCRIPTS).map(([model, script]): [string, Script] => [
        model,
        (conversation) => answer(model, script, conversation),
      ]),
    ),
  );
  // The limit is never reached, but every call draws its ticket.
  const lab = { api: "openai-chat", baseUrl: server.baseUrl, apiKeyEnv: KEY_VARIABLE, concurrency: 100 };
  const models = Object.fromEntries(Object.keys(SCRIPTS).map((name) => [`lab/${name}`, { price: PRICE }]));
  return { config: { providers: { lab }, models }, calls, close: server.close };
}

function partOf(model: string, conversation: Conversation): string {
  if (model !== "judge") return `lab/${model}`;
  return handoverIn(conversation) ? "judge" : "planner";
}

/** No two answers or verdicts are alike, so one that took another's place would show. */
function signed(reply: Reply, input: number): Reply {
  if ("error" in reply) return reply;
  const calls = reply.calls?.map((made) =>
    made.name === "submit_verdict"
      ? { ...made, arguments: Object.assign({}, made.arguments, { reasoning: `Verdict ${input}.` }) }
      : made,
  );
  return {
    calls,
    text: reply.text && `${reply.text} Reply ${input}.`,
    usage: { input, output: OUTPUT_TOKENS },
  };
}
