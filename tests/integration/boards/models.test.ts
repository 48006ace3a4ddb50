import { eq } from "drizzle-orm";
import { afterEach, describe, expect, it, vi } from "vitest";
import { battles } from "#db/schema/battle.ts";
import { runs } from "#db/schema/event.ts";
import { orderings } from "#db/schema/ordering.ts";
import type { BattleResult } from "#lib/contracts/result.ts";
import { chooseLineUp, wasAssigned } from "#server/services/boards/choose-line-up.ts";
import { compareModels } from "#server/services/boards/compare.ts";
import { describeModel } from "#server/services/boards/describe-model.ts";
import { exportOrderings } from "#server/services/boards/export.ts";
import { getBoard } from "#server/services/boards/get.ts";
import { getHistory } from "#server/services/boards/history.ts";
import type { Context } from "#server/services/context.ts";
import { amendResult } from "#server/store/amend-result.ts";
import { setExclusion } from "#server/store/exclusion.ts";
import { afterwards } from "#tests/support/afterwards.ts";
import { createTestRuntime } from "#tests/support/database.ts";
import { entryOf, record, resultOf, times } from "#tests/support/results.ts";
import { startScriptedProvider } from "#tests/support/scripted-provider.ts";

const visitor = async (config?: object): Promise<Context> => ({
  ...(await createTestRuntime({ config })),
  viewer: null,
});

/** Records a result together with the battle that it came from. */
async function recordBattle(arena: Context, task: string, result: BattleResult): Promise<void> {
  const { battleId: id, taskKey } = result;
  const limits = { timeoutSeconds: 1, steps: 1, budgetUsd: 1, unpricedTokens: 1 };
  await arena.db.insert(runs).values({ id });
  await arena.db.insert(battles).values({
    id,
    task,
    taskKey,
    limits,
    files: [],
    private: result.notRankedBecause === "private",
    tightLimits: false,
    estimate: 0n,
  });
  await record(arena, result);
}

describe("a model's page", () => {
  it("has its categories, its record, and the battles that most surprised the board", async () => {
    const arena = await visitor();
    await record(arena, ...times(12, () => resultOf("strong > middle > weak")));
    await recordBattle(arena, "An upset", resultOf("middle > strong", { categories: ["writing"] }));
    await recordBattle(arena, "A slip", resultOf("weak > middle"));
    await recordBattle(arena, "A secret", resultOf("middle > strong", { notRankedBecause: "private" }));

    const profile = await describeModel(arena, "middle", {});
    expect(profile.performance).toMatchObject({ row: { rank: 2 }, among: 3 });
    expect(profile.categories.map(({ category, row }) => [category, row.rank])).toEqual([
      ["writing", 1],
      ["coding", 2],
    ]);
    expect(profile.rivals).toEqual([
      { model: "strong", wins: 1, ties: 0, losses: 12 },
      { model: "weak", wins: 12, ties: 0, losses: 1 },
    ]);
    expect([profile.best, profile.worst]).toMatchObject([[{ title: "An upset" }], [{ title: "A slip" }]]);
    await expect(describeModel(arena, "nobody", {})).rejects.toMatchObject({ code: "not_found" });
  });

  it("has a history that starts when the model did, and ends at the board", async () => {
    const arena = await visitor();
    await record(arena, ...times(20, () => resultOf("a > b")), ...times(21, () => resultOf("late > b > a")));
    const { steps, series } = await getHistory(arena, {
      kind: "performance",
      query: {},
      models: ["a", "late"],
    });
    const [a, late] = series.map(({ points }) => points);
    const { models } = await getBoard(arena, "performance", {});
    expect(steps.map((step) => step.battles)).toEqual([4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 41]);
    expect(late?.findIndex(Boolean)).toBe(5);
    expect(a?.[4]?.score).toBeGreaterThan(1000);
    expect(a?.at(-1)?.score).toBe(models.find(({ model }) => model === "a")?.score);
  });

  it("has a history in the order of the verdicts, whichever have been amended or excluded since", async () => {
    const arena = await visitor();
    const results = ["a > b", "early > b", "late > b", "c > b"].map((order) => resultOf(order));
    const ids = results.map(({ battleId }) => battleId);
    await record(arena, ...results);
    for (const [day, id] of ids.entries()) {
      const judgedAt = new Date(Date.UTC(2026, 0, 1 + day));
      await arena.db.update(orderings).set({ judgedAt }).where(eq(orderings.battleId, id));
    }
    const asked = { kind: "performance", query: {} } as const;
    async function firstSteps(): Promise<number[]> {
      const { series } = await getHistory(arena, { ...asked, models: ["a", "early", "late"] });
      return series.map(({ points }) => points.findIndex(Boolean));
    }

    // Before this process has read any of them, as after a restart.
    await arena.db.transaction((tx) => amendResult(tx, ids[0], { memberId: null }));
    expect(await firstSteps()).toEqual([0, 1, 2]);
    const exported = [...(await exportOrderings(arena, { ...asked, format: "jsonl" }))].join("");
    expect(exported.match(/(?<="id":")[^"]+/g)).toEqual(ids);

    await arena.db.transaction((tx) => setExclusion(tx, ids[1], "Rigged."));
    expect(await firstSteps()).toEqual([0, -1, 1]);
  });
});

describe("a comparison", () => {
  it("gives the chance of a win with its interval, the record and the cost ratio", async () => {
    const arena = await visitor();
    const entries = [entryOf("a", { costUsd: 0.4 }), entryOf("b", { costUsd: 0.1 })];
    await record(
      arena,
      ...times(29, () => resultOf("a > b", { entries })),
      ...times(9, () => resultOf("b > a", { entries })),
    );
    await record(arena, resultOf("a=b", { categories: ["writing"] }), resultOf("c > d"));
    await recordBattle(arena, "The latest", resultOf("a=b", { categories: ["writing"] }));

    const comparison = await compareModels(arena, "a", "b", {});
    expect(comparison).toMatchObject({
      record: { wins: 29, ties: 2, losses: 9 },
      costRatio: 4,
      battles: [{ title: "The latest" }],
    });
    expect(comparison.categories.at(-1)).toEqual({ category: "writing", wins: 0, ties: 2, losses: 0 });
    expect(comparison.performance?.chance).toBeCloseTo(0.75, 1);
    expect(comparison.performance?.chanceLow).toBeGreaterThan(0.5);
    expect(comparison.costEffectiveness?.chanceHigh).toBeLessThan(0.5);
    expect((await compareModels(arena, "a", "c", {})).performance).toBeNull();
  });
});

describe("choosing a line-up", () => {
  afterEach(() => void vi.useRealTimers());

  async function arenaWithModels(): Promise<Context> {
    const provider = await startScriptedProvider({});
    afterwards(provider.close);
    const price = { input: 1, output: 2 };
    return visitor({
      providers: { lab: { api: "openai-chat", baseUrl: provider.baseUrl } },
      models: {
        "lab/a": { price },
        "lab/a-dearer": { price: { input: 9, output: 9 }, canonical: "lab/a" },
        "lab/b": { price },
        "lab/c": { price },
        "lab/judge": { price },
        "lab/judge-again": { price, canonical: "lab/judge" },
        "lab/maker/judge": { price },
        "lab/unpriced": {},
        "lab/script": { price, scripted: true },
      },
    });
  }

  it("takes each priced, real model once, and never the judge under any name", async () => {
    const arena = await arenaWithModels();
    const { models } = await chooseLineUp(arena, { size: 5, fewest: 2, judge: "lab/judge" });
    expect(models.toSorted()).toEqual(["lab/a", "lab/b", "lab/c"]);
    const among = ["lab/a", "lab/judge"];
    await expect(chooseLineUp(arena, { size: 2, judge: "lab/judge-again", among })).rejects.toThrow(
      "This arena has 1",
    );
    await expect(chooseLineUp(arena, { size: 4, judge: "lab/judge" })).rejects.toThrow("This arena has 3");
  });

  it("brings in the model that the board knows least about", async () => {
    const arena = await arenaWithModels();
    await record(arena, ...times(40, (index) => resultOf(index % 2 ? "lab/a > lab/b" : "lab/b > lab/a")));
    // A low draw would give the last place by lot.
    const random = vi.spyOn(Math, "random").mockReturnValue(0.9);
    afterwards(async () => random.mockRestore());
    expect((await chooseLineUp(arena, { size: 2, judge: "lab/judge" })).models).toContain("lab/c");
  });

  it("gives a ticket for that line-up alone, in that arena alone, for a while", async () => {
    const arena = await arenaWithModels();
    const { models, ticket } = await chooseLineUp(arena, { size: 3 });
    expect(wasAssigned(arena, models.toReversed(), ticket)).toBe(true);
    expect(wasAssigned(arena, models.slice(1), ticket)).toBe(false);
    expect(wasAssigned({ ...arena, secret: "another arena's" }, models, ticket)).toBe(false);
    for (const mangled of ["", "é", `9${ticket}`, ticket.slice(0, -1)])
      expect(wasAssigned(arena, models, mangled)).toBe(false);
    vi.setSystemTime(Date.now() + 3 * 60 * 60 * 1000);
    expect(wasAssigned(arena, models, ticket)).toBe(false);
  });
});
