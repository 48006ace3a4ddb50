/** Owns the demo's jobs, which wait until nobody else has any. */
export const DEMO_OWNER = "demo";

/** One owner's jobs on a queue. */
export type Line = {
  owner: string;
  running: number;
  waiting: number;
  /** Of those that wait, the ones that were put back. They are the first of their owner's. */
  putBack: number;
  /** The highest priority among those that wait. */
  priority: number;
  /** Whether one that waits carries on work that has begun. */
  begun: boolean;
};

/**
 * Says whose job a free slot goes to: one that was put back, which has had its turn, or else the owner with the fewest
 * running. Between equals, work that has begun goes first, so that battles end, and new work goes round in turn.
 */
export class Turns {
  /** The owner who has waited longest for this process comes first. */
  #round: string[] = [];

  /** How many jobs to take from each owner, to fill at most `slots`. */
  deal(lines: readonly Line[], slots: number): Map<string, number> {
    const present = lines.toSorted((a, b) => b.priority - a.priority).map(({ owner }) => owner);
    this.#round = [...new Set([...this.#round.filter((owner) => present.includes(owner)), ...present])];

    const left = lines.map((line) => ({ ...line }));
    const dealt = new Map<string, number>();
    for (let slot = 0; slot < slots; slot++) {
      const [next] = left.filter(({ waiting }) => waiting > 0).sort((a, b) => this.#compare(a, b));
      if (!next) break;
      next.waiting--;
      next.putBack--;
      next.running++;
      dealt.set(next.owner, (dealt.get(next.owner) ?? 0) + 1);
      this.#round = [...this.#round.filter((owner) => owner !== next.owner), next.owner];
    }
    return dealt;
  }

  #compare(a: Line, b: Line): number {
    return (
      Number(a.owner === DEMO_OWNER) - Number(b.owner === DEMO_OWNER) ||
      Number(b.putBack > 0) - Number(a.putBack > 0) ||
      a.running - b.running ||
      Number(b.begun) - Number(a.begun) ||
      (a.begun ? b.priority - a.priority : 0) ||
      this.#round.indexOf(a.owner) - this.#round.indexOf(b.owner)
    );
  }
}
