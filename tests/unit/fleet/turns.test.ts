import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DEMO_OWNER, type Line, Turns } from "#server/store/turns.ts";

const line = (owner: string, more: Partial<Line> = {}): Line => ({
  owner,
  running: 0,
  waiting: 100,
  putBack: 0,
  priority: -1,
  begun: false,
  ...more,
});
const deal = (lines: Line[], slots: number, turns = new Turns()) =>
  Object.fromEntries(turns.deal(lines, slots));

test("a free slot goes to whoever has the fewest running, however old the other's work is", () => {
  const busy = line("busy", { running: 4, begun: true, priority: 500_000_000 });
  expect(deal([busy, line("suite", { priority: -600_000_000, waiting: 1 })], 1)).toEqual({ suite: 1 });
});

test("jobs that were put back go first, and take none of their owner's others with them", () => {
  expect(deal([line("idle"), line("busy", { running: 9, putBack: 2 })], 2)).toEqual({ busy: 2 });
  expect(deal([line("idle"), line("busy", { running: 9, putBack: 2 })], 5)).toEqual({ busy: 2, idle: 3 });
});

test("between equals a judge goes first, then an entry, then new work", () => {
  const [judge, entry] = [
    line("judge", { begun: true, priority: 499_999_990 }),
    line("entry", { begun: true, priority: -9 }),
  ];
  expect(deal([line("new"), entry, judge], 1)).toEqual({ judge: 1 });
  expect(deal([line("new"), entry], 1)).toEqual({ entry: 1 });
});

test("with one slot, new work goes round, and newcomers cannot keep anyone out", () => {
  const turns = new Turns();
  const served = ["b", "b", "c", "c", "d"].flatMap((other) =>
    Object.keys(deal([line("a"), line(other, { priority: -50 })], 1, turns)),
  );
  expect(served).toEqual(["a", "b", "a", "c", "a"]);
});

test("the demo gets only what nobody else wants", () => {
  const demo = line(DEMO_OWNER, { begun: true });
  expect(deal([demo, line("member", { running: 9, waiting: 2 })], 3)).toEqual({ member: 2, demo: 1 });
});

test("no slot is left idle, and nobody who still waits ends two behind one who was dealt to", async () => {
  const lines = fc.array(
    fc.record({ running: fc.nat(6), waiting: fc.nat(6), priority: fc.integer(), begun: fc.boolean() }),
  );
  const property = fc.property(lines, fc.nat(20), (drawn, slots) => {
    const all = drawn.map((more, index) => line(`member ${index}`, more));
    const dealt = new Turns().deal(all, slots);
    const got = ({ owner }: Line) => dealt.get(owner) ?? 0;
    const total = (count: (one: Line) => number) => all.reduce((sum, one) => sum + count(one), 0);
    expect(total(got)).toBe(
      Math.min(
        slots,
        total(({ waiting }) => waiting),
      ),
    );
    for (const left of all.filter((one) => got(one) < one.waiting)) {
      for (const lucky of all.filter(got)) {
        expect(lucky.running + got(lucky)).toBeLessThanOrEqual(left.running + got(left) + 1);
      }
    }
  });
  await fc.assert(property, { seed: 8 });
});
