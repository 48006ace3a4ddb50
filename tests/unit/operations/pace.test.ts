import { afterEach, describe, expect, test, vi } from "vitest";
import { Aging } from "#lib/boards/aging.ts";
import { Turns } from "#lib/boards/turns.ts";
import { waitBeforeAsking } from "#lib/transcript/crowd.ts";

afterEach(() => void vi.useRealTimers());

test("a few take their turns at once, the rest at the steady rate, and a lull restores the few", () => {
  const turns = new Turns({ everyMs: 100, atOnce: 2 });
  const take = (now: number) => Array.from({ length: 4 }, () => turns.take(now));
  expect(take(0)).toEqual([0, 0, 100, 200]);
  expect(take(10_000)).toEqual([0, 0, 100, 200]);
});

test("a lone viewer asks at once, and no crowd waits longer than 15 seconds", () => {
  expect([1, 101, 100_000].map((viewers) => waitBeforeAsking(viewers, 1))).toEqual([0, 5000, 15_000]);
});

describe("an answer that may be a minute old", () => {
  function counting() {
    vi.useFakeTimers({ toFake: ["Date"] });
    let made = 0;
    return { aging: new Aging<number>(60_000), make: async () => ++made };
  }
  const aMinuteLater = () => vi.setSystemTime(Date.now() + 60_001);

  test("is made once for all who ask, and again when it is older", async () => {
    const { aging, make } = counting();
    expect(await Promise.all([aging.fresh(make), aging.fresh(make)])).toEqual([1, 1]);
    expect(await aging.fresh(make)).toBe(1);
    aMinuteLater();
    expect(await aging.fresh(make)).toBe(2);
  });

  test("is given as it was to a page, which has the new one made", async () => {
    const { aging, make } = counting();
    expect(await aging.prompt(make, () => {})).toBe(1);
    aMinuteLater();
    expect(await aging.prompt(make, () => {})).toBe(1);
    expect(await aging.fresh(async () => 99)).toBe(2);
  });

  test("outlives a failure to renew it, which is reported and tried again", async () => {
    const { aging, make } = counting();
    await aging.fresh(make);
    aMinuteLater();
    const reported = Promise.withResolvers();
    expect(await aging.prompt(() => Promise.reject(new Error("down")), reported.resolve)).toBe(1);
    expect(await reported.promise).toMatchObject({ message: "down" });
    expect(await aging.fresh(make)).toBe(2);
  });
});
