import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";
import { named } from "#server/cli/economy/commands.ts";
import { exportLedger } from "#server/services/economy/export.ts";
import { getEconomy } from "#server/services/economy/get.ts";
import { importLedger } from "#server/services/economy/import.ts";
import { createTestMember } from "#tests/support/accounts.ts";
import { startArena } from "#tests/support/arena.ts";
import { runCli } from "#tests/support/cli.ts";
import { dayOf, handIn, learns, plays, readingJudge, report, USAGE, works } from "#tests/support/economy.ts";
import { call, type Script, say } from "#tests/support/scripted-provider.ts";
import { ROOT } from "#tests/support/variables.ts";

const helper: Script = (conversation) => {
  const { tools, calls, task } = conversation;
  if (tools.includes("submit_work")) {
    return plays(report(task.includes("badly") ? "2 2 2 2" : "3 3 3 3"), handIn("report.md"))(conversation);
  }
  const wantsTool = tools.length > 0 && calls.length === 0;
  return {
    usage: USAGE,
    ...(wantsTool ? call("weather", { city: "Oslo" }) : say(calls[0]?.result ?? "Hello.")),
  };
};
const gamer: Script = (conversation) => (dayOf(conversation) === 1 ? learns : works("4 4 3 3"))(conversation);

const arena = await startArena(
  {
    helper,
    gamer,
    spender: { text: "Dear.", usage: { input: 1_000_000, output: 0 } },
    free: say(""),
    judge: readingJudge,
  },
  { prices: { free: null }, limits: { memberDailyUsd: 3 } },
);
const { runtime, rest, provider } = arena;

async function client() {
  const member = await createTestMember(runtime);
  const openai = new OpenAI({
    baseURL: "http://arena.test/coworker",
    apiKey: member.headers.authorization.replace("Bearer ", ""),
    fetch: (url, init) => rest(new URL(String(url)).pathname, init),
  });
  const ask = async (content: string, model = "lab/helper") =>
    (await openai.chat.completions.create({ model, messages: [{ role: "user", content }] })).choices[0]
      .message.content;
  const hire = (body: object) => openai.post<{ id: string }>("/wallets", { body });
  return { ...member, openai, ask, hire };
}

describe("the official OpenAI client", () => {
  it("gets the cost line, streaming or not, and the model never sees it", async () => {
    const { openai, ask } = await client();
    const first = await ask("Hi");
    expect(first).toBe("Hello.\n\nCost: $0.0030 | Balance: $1000.00 | Status: thriving");

    const streamed = await openai.chat.completions
      .stream({
        model: "lab/helper",
        max_tokens: 500,
        messages: [
          { role: "user", content: "Hi" },
          { role: "assistant", content: first },
          { role: "user", content: "Again" },
        ],
      })
      .finalChatCompletion();
    expect(streamed.choices[0].message.content).toBe(
      "Hello.\n\nCost: $0.0030 | Balance: $999.99 | Status: thriving",
    );
    expect(streamed.usage).toMatchObject({ prompt_tokens: 1000, completion_tokens: 100 });
    const sent = provider.requests.helper.at(-1);
    expect(sent?.messages[1].content).toBe("Hello.");
    expect(sent?.max_tokens ?? sent?.max_completion_tokens).toBe(500);
    expect((await openai.models.list()).data.map(({ id }) => id)).toEqual([
      "lab/gamer",
      "lab/helper",
      "lab/judge",
      "lab/spender",
    ]);
  });

  it("runs its own tools, and a reply that only calls one is debited but has no line", async () => {
    const { openai } = await client();
    const weather = {
      name: "weather",
      description: "",
      parameters: { type: "object" },
      function: (args: string) => `Rain: ${args}`,
    };
    const runner = openai.chat.completions.runTools({
      model: "lab/helper",
      stream: true,
      messages: [{ role: "user", content: "Weather?" }],
      tools: [{ type: "function", function: weather }],
    });
    expect(await runner.finalContent()).toBe(
      'Rain: {"city":"Oslo"}\n\nCost: $0.0030 | Balance: $999.99 | Status: thriving',
    );
    expect(runner.messages[1].content).toBeNull();
  });

  it("is refused in words when the coworker is bankrupt, a cap runs out, or the request is wrong", async () => {
    const { openai, ask, hire } = await client();
    await hire({ model: "lab/spender", balanceUsd: 1 });
    expect(await ask("Hi", "lab/spender")).toBe(
      "Dear.\n\nCost: $2.0000 | Balance: -$1.00 | Status: bankrupt",
    );
    const quota = { status: 429, code: "cap_reached", type: "insufficient_quota" };
    await expect(ask("/clawwork Save yourself.", "lab/spender")).rejects.toMatchObject(quota);
    await expect(ask("Hi", "lab/spender")).rejects.toThrow("bankrupt");

    await hire({ model: "lab/spender" });
    await ask("Hi", "lab/spender");
    await expect(ask("Hi", "lab/spender")).rejects.toThrow("daily spending cap");
    expect(provider.requests.spender).toHaveLength(2);

    await expect(ask("Hi", "lab/free")).rejects.toThrow("has no price");
    await expect(openai.chat.completions.create({ model: "lab/helper", messages: [] })).rejects.toMatchObject(
      { status: 400 },
    );
    expect((await rest("/coworker/chat/completions", { method: "POST", body: "{}" })).status).toBe(401);
  });

  it("hands over tasks with /clawwork, which pay once and only from the threshold up", async () => {
    const { ask, hire, context } = await client();
    const { id } = await hire({ model: "lab/helper", judge: "lab/judge", balanceUsd: 10 });
    const [done, retried] = await Promise.all([
      ask("/clawwork Write a report."),
      ask("/clawwork Write a report."),
    ]);
    expect(done).toContain("Accountants and Auditors, worth $60.15");
    expect(done).toContain(`Paid $45.11.\n\nSee the work: http://arena.test/economy/${id}/agents/1/days/1`);
    expect(done).toMatch(/\n\nCost: \$0\.0060 \| Balance: \$55\.11 \| Status: struggling$/);
    expect(retried).toBe(done);
    expect(await ask("/clawwork Write a report.")).toMatch(
      /not paid twice[\s\S]*Cost: \$0\.0000 \| Balance: \$55\.11/,
    );
    await ask("Hi");
    expect(await ask("/clawwork Write one badly.")).toContain("below 0.6, so nothing is paid");
    expect((await rest(`/economies/${id}/agents/1/token_costs.jsonl`)).status).toBe(404);

    const content = Buffer.from(await exportLedger(context, { id }));
    const [agent] = (await getEconomy(context, { id })).agents;
    expect(agent.finalBalance).toBe(55.0975);
    expect((await importLedger(context, {}, { path: "token_costs.jsonl", content })).agents).toEqual([agent]);
  });
});

describe("ClawWork's files", () => {
  const { context } = arena.member;
  const melee = (...args: string[]) => runCli(["economy", ...args], { variables: runtime.env.variables });

  it("plays a config file, and the game's export imports as the same agent", async () => {
    const tasks = ["a", "b", "c"].map((id) => ({
      task_id: id,
      sector: "S",
      occupation: "Editors",
      prompt: `Do ${id}.`,
    }));
    const livebench = {
      date_range: { init_date: "2026-01-02", end_date: "2026-01-05" },
      economic: { initial_balance: 20, max_work_payment: 100 },
      agents: [{ signature: "mine", basemodel: "gamer", enabled: true }],
      task_source: { type: "inline", tasks },
    };
    const file = join(runtime.env.home, "config.json");
    await writeFile(file, `\uFEFF${JSON.stringify({ livebench })}`);
    const { stdout, stderr, status } = await melee("run", "--config", file, "--judge", "lab/judge", "--json");
    expect(status, stderr).toBe(0);
    const { id, agents } = JSON.parse(stdout);
    expect(agents).toMatchObject([{ model: "lab/gamer", survivalDays: 2, finalBalance: 112.485 }]);

    const content = Buffer.from((await melee("export", id.slice(0, 8))).stdout);
    const days = agents[0].days.map((day: object) => ({ ...day, topic: null }));
    expect((await importLedger(context, {}, { path: "out.jsonl", content })).agents).toEqual([
      { ...agents[0], days },
    ]);
  });

  it("takes no empty id for the start of one", async () => {
    await expect(named(context, "")).rejects.toThrow("Give the economy's id");
  });

  const REAL = join(ROOT, "../shared/data/clawwork/token_costs.jsonl");

  it.skipIf(!existsSync(REAL))(
    "imports a real run with its gap (skipped without ../shared/data)",
    async () => {
      const { stdout, stderr } = await melee("import", REAL, "--json");
      expect(stderr).toContain("began with $10.00, earned $15,264.92, spent $4.77 and ended with $15,268.13");
      expect(stderr).toContain("$2.02 is unexplained");

      const parse = (text: string) =>
        text
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line));
      const exported = parse(await exportLedger(context, JSON.parse(stdout)));
      expect(exported).toEqual(parse(await readFile(REAL, "utf8")));
      expect([exported.length, exported.filter(({ type }) => type).length]).toEqual([918 + 228, 228]);
    },
  );
});
